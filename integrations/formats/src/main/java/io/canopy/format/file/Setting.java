package io.canopy.format.file;

import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A setting that a message advises changing. It prints as the method that sets it, unless the
 * program around the library provides other {@link Naming}, as the command line does.
 */
public enum Setting {
  FORMAT("EventFiles.format"),
  ENCODING("EventFiles.encoding"),
  RECORDS("EventFiles.records"),
  GZIP("EventFiles.gzip"),
  UNWRAP("EventFiles.unwrap"),
  XML_LISTS("EventFiles.xmlLists"),
  COLUMNS("EventFiles.columns"),
  SEPARATOR("EventFiles.separator"),
  HEADER_LINE("EventFiles.headerLine"),
  DECIMAL("EventFiles.decimal"),
  DATES("EventFiles.dates"),
  UNDER("RuleSetWriter.under"),
  FILTER_ENCODING("FilterFiles.encoding"),
  MAX_EVENT_SIZE("Limits.withMaxEventSize"),
  MAX_DEPTH("Limits.withMaxDepth");

  /** A service that names the settings as the users of a program know them. */
  public interface Naming {
    String of(Setting setting);

    /** Names a setting with a value, which is a string or an enum constant. */
    String of(Setting setting, Object value);
  }

  private final String method;

  Setting(String method) {
    this.method = method;
  }

  /** Returns what a user writes to give it a value, which is a string or an enum constant. */
  public String with(Object value) {
    String argument = value instanceof Enum<?> constant ? constant.name() : "\"" + value + "\"";
    return Provided.NAMING
        .map(naming -> naming.of(this, value))
        .orElse(method + "(" + argument + ")");
  }

  @Override
  public String toString() {
    return Provided.NAMING.map(naming -> naming.of(this)).orElse(method);
  }

  /** A class of its own, so that the service is not looked for until there is a message. */
  private static final class Provided {
    static final Optional<Naming> NAMING =
        ServiceLoader.load(Naming.class, Naming.class.getClassLoader()).findFirst();
  }
}

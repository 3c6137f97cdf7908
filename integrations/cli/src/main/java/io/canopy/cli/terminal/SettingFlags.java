package io.canopy.cli.terminal;

import io.canopy.format.file.Setting;

/** Makes the readers' messages name each setting by its option, as in {@code --header-line}. */
public final class SettingFlags implements Setting.Naming {
  /** For the service loader. */
  public SettingFlags() {}

  @Override
  public String of(Setting setting) {
    return "--" + Wording.constant(setting);
  }

  @Override
  public String of(Setting setting, Object value) {
    return of(setting) + " " + (value instanceof Enum<?> choice ? Wording.constant(choice) : value);
  }
}

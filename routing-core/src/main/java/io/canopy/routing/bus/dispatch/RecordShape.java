package io.canopy.routing.bus.dispatch;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Members;
import io.canopy.filter.internal.Printed;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.notation.Spelling;
import io.canopy.filter.set.Line;
import io.canopy.routing.thin.Specification;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A class of records, which is an object with a field for each component. */
final class RecordShape implements Shape {
  private static final int MAX_DEPTH = Limits.DEFAULT.maxDepth();
  private static final ClassValue<RecordShape> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          TypeNames.check(type.getName(), "type name");
          return of(type, new HashMap<>());
        }
      };

  private final Class<?> type;
  private final Constructor<?> constructor;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, Field> view = Collections.unmodifiableMap(fields);

  record Field(Method accessor, Shape shape) {
    @Nullable Object read(Object record) {
      try {
        return accessor.invoke(record);
      } catch (ReflectiveOperationException failure) {
        throw refusal(accessor.getName() + "()", failure);
      }
    }
  }

  private RecordShape(Class<?> type) {
    checkArgument(type.isRecord(), "%s is no class of records", type.getName());
    this.type = type;
    Class<?>[] parameters =
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      constructor = type.getDeclaredConstructor(parameters);
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError("a record without its canonical constructor", impossible);
    }
    checkArgument(
        constructor.trySetAccessible(),
        "%s cannot be read; make it public and export its package, or open that to io.canopy.routing",
        type.getName());
  }

  /** Returns the shape of a class of events, or throws with the field that has none. */
  static RecordShape of(Class<?> type) {
    return KNOWN.get(type);
  }

  static RecordShape of(Class<?> type, Map<Class<?>, RecordShape> begun) {
    RecordShape known = begun.get(type);
    if (known != null) {
      return known;
    }
    RecordShape shape = new RecordShape(type);
    begun.put(type, shape);
    for (RecordComponent component : type.getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      try {
        shape.fields.put(
            component.getName(), new Field(accessor, Shape.of(component.getGenericType(), begun)));
      } catch (IllegalArgumentException cause) {
        throw shape.inField(component.getName(), cause);
      }
    }
    return shape;
  }

  String name() {
    return type.getName();
  }

  Map<String, Field> fields() {
    return view;
  }

  /**
   * Returns a record as filters read it. Nothing is copied but the lists and objects they ask for.
   */
  Notification view(Record record) {
    return Notification.from(
        new Members(
            view.keySet(),
            name -> {
              Field field = requireNonNull(fields.get(name));
              return field.shape.write(field.read(record), 2);
            }));
  }

  /** Throws {@link FilterException} unless the constraint reads fields, each as what it is. */
  void check(Filter constraint) {
    Printed.checkNames(
        constraint,
        (name, line, sought) -> {
          String objection = objection(name, line, sought);
          return objection == null ? null : Literals.name(name) + " " + objection;
        });
  }

  /** Throws {@link IllegalArgumentException} unless the specification measures number fields. */
  void check(Specification thinning) {
    thinning.attributes().forEach(name -> check(name, Line.NUMBER));
    thinning.key().ifPresent(name -> check(name, Line.PRESENCE));
    thinning.time().ifPresent(name -> check(name, Line.PRESENCE));
    check(thinning.selector());
  }

  private void check(String name, Line line) {
    String objection = objection(name, line, null);
    checkArgument(objection == null, "%s %s", Literals.name(name), objection);
  }

  @Override
  public @Nullable String objection(String name, Line line, @Nullable Object sought) {
    if (name.isEmpty()) {
      return "is a record; name one of its fields after a dot";
    }
    int dot = name.indexOf('.');
    String first = dot < 0 ? name : name.substring(0, dot);
    Field field = fields.get(first);
    if (field != null) {
      return field.shape.objection(dot < 0 ? "" : name.substring(dot + 1), line, sought);
    }
    return "is no field of "
        + type.getSimpleName()
        + Spelling.nearest(first, fields.keySet())
            .map(nearest -> "; did you mean " + nearest + "?")
            .orElse(", which has " + fields.keySet());
  }

  @Override
  public Map<String, ?> toPlain(Object java, int depth) {
    checkArgument(
        depth <= MAX_DEPTH, "%s is nested past the limit of %s levels", name(), MAX_DEPTH);
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> plain.put(name, field.shape.write(field.read(java), depth + 1)));
    return plain;
  }

  /** Values that the record has no field for are left out. */
  @Override
  public Object fromPlain(Object plain) {
    checkArgument(plain instanceof Map, "the value is no %s", type.getSimpleName());
    @Nullable Object[] arguments = new Object[fields.size()];
    int at = 0;
    for (Map.Entry<String, Field> field : fields.entrySet()) {
      try {
        arguments[at++] = field.getValue().shape.read(under(field.getKey(), (Map<?, ?>) plain));
      } catch (IllegalArgumentException cause) {
        throw inField(field.getKey(), cause);
      }
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException failure) {
      throw refusal("the constructor of " + type.getSimpleName(), failure);
    }
  }

  /** A notification may spell a nested object as dotted names. */
  private static @Nullable Object under(String name, Map<?, ?> plain) {
    if (plain.containsKey(name)) {
      return plain.get(name);
    }
    Map<String, @Nullable Object> nested = new LinkedHashMap<>();
    plain.forEach(
        (key, value) -> {
          if (key instanceof String dotted && dotted.startsWith(name + ".")) {
            nested.put(dotted.substring(name.length() + 1), value);
          }
        });
    return nested.isEmpty() ? Optional.empty() : nested;
  }

  private IllegalArgumentException inField(String name, IllegalArgumentException cause) {
    return new IllegalArgumentException(
        type.getSimpleName() + "." + name + ": " + cause.getMessage(), cause);
  }

  private static IllegalArgumentException refusal(String what, ReflectiveOperationException why) {
    Throwable cause = why instanceof InvocationTargetException ? why.getCause() : why;
    return new IllegalArgumentException(what + " threw " + cause, cause);
  }
}

package io.canopy.filter.internal;

import com.google.common.base.Throwables;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.FilterWarning;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.UnreadableValue;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.logic.Evaluator;
import io.canopy.filter.logic.Shortlists;
import io.canopy.filter.schema.Declarations;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Opens a filter, an event or a schema, and makes a filter of a formula.
 *
 * <p>Java cannot make a member of an exported class visible to some modules only, and a hidden
 * superclass would show in the API. So this calls package-private methods through constant handles,
 * which the JIT compiler turns into plain calls.
 */
public final class Internals {
  private static final MethodHandle FORMULA = method(Filter.class, "formula");
  private static final MethodHandle FIELDS = method(Notification.class, "fields");
  private static final MethodHandle DECLARATIONS = method(Schema.class, "declarations");
  private static final MethodHandle OFFSET = method(FilterException.class, "offset");
  private static final MethodHandle WARNED_AT = method(FilterWarning.class, "offset");
  private static final MethodHandle OF = method(Filter.class, "of", Formula.class);
  private static final MethodHandle OF_NORMAL = method(Filter.class, "ofNormal", Formula.class);

  private static final MethodHandle TERMS = method(Filter.class, "terms");
  private static final MethodHandle IS_FACTORED = method(Filter.class, "isFactored");
  private static final MethodHandle LENIENT = method(Notification.class, "lenient");
  private static final MethodHandle MEETS =
      method(Filter.class, "meets", Formula.class, Notification.class, Shortlists.class);

  private Internals() {}

  /**
   * Returns conjunctions that together match just what a filter does: its own or, if those are
   * many, fewer that still have an OR among their parts.
   */
  @SuppressWarnings("unchecked") // The type of Filter.terms.
  public static List<Conjunction> termsOf(Filter filter) {
    return (List<Conjunction>) call(TERMS, filter);
  }

  /** Tells whether a filter's {@linkplain #termsOf terms} are other than its conjunctions. */
  public static boolean isFactored(Filter filter) {
    return (Boolean) call(IS_FACTORED, filter);
  }

  /** Returns the event with a value of no type in place of each {@link UnreadableValue}. */
  public static Notification lenient(Notification event) {
    return (Notification) call(LENIENT, event);
  }

  static boolean meets(Conjunction filter, Notification event, Shortlists shortlists) {
    try {
      return (Boolean)
          (Object)
              MEETS.invokeExact(
                  (Object) filter, (Object) formulaOf(filter), (Object) event, (Object) shortlists);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** Returns what a filter asks, in canonical form. */
  public static Formula formulaOf(Filter filter) {
    return (Formula) call(FORMULA, filter);
  }

  public static Fields fieldsOf(Notification event) {
    return (Fields) call(FIELDS, event);
  }

  public static Declarations declarationsOf(Schema schema) {
    return (Declarations) call(DECLARATIONS, schema);
  }

  /** Returns the index, in the text that was parsed, at which a mistake starts. */
  public static int offsetOf(FilterException mistake) {
    return (Integer) call(OFFSET, mistake);
  }

  public static int offsetOf(FilterWarning warning) {
    return (Integer) call(WARNED_AT, warning);
  }

  /** Returns the filter of a canonical formula, multiplied out as a parsed one is. */
  public static Filter filterOf(Formula formula) {
    return (Filter) call(OF, formula);
  }

  /**
   * Returns the filter of just these conjunctions, in canonical order. Nothing is multiplied out.
   */
  public static Filter filterOfNormal(Formula normal) {
    return (Filter) call(OF_NORMAL, normal);
  }

  /**
   * Tells whether an event meets a formula, as it is taken to if that needs more steps than these.
   */
  public static boolean meets(Fields event, Formula formula, long maxSteps) {
    return Evaluator.evaluate(formula, event, maxSteps, null) != Evaluator.Outcome.UNMET;
  }

  private static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      MethodHandle method =
          MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
              .unreflect(owner.getDeclaredMethod(name, parameters));
      return method.asType(method.type().generic());
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(owner.getName() + "." + name + " has been renamed", missing);
    }
  }

  private static Object call(MethodHandle method, Object argument) {
    try {
      return method.invokeExact(argument);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  private static AssertionError unchecked(Throwable failure) {
    Throwables.throwIfUnchecked(failure);
    return new AssertionError("none of these methods throws a checked exception", failure);
  }
}

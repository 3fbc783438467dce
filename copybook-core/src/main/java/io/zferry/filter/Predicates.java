package io.zferry.filter;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.ast.CelExpr;
import io.zferry.error.ZferryException;
import io.zferry.filter.Operand.Family;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Compiles the parts of a condition that are true or false. */
record Predicates(Operands operands) {
  BooleanSupplier of(CelExpr expression) {
    if (expression.getKind() != CelExpr.ExprKind.Kind.CALL) {
      return truth(expression);
    }
    CelExpr.CelCall call = expression.call();
    List<CelExpr> sides = call.args();
    return switch (call.function()) {
      case "_&&_" -> both(of(sides.get(0)), of(sides.get(1)));
      case "_||_" -> any(List.of(of(sides.get(0)), of(sides.get(1))));
      case "!_" -> not(of(sides.get(0)));
      case "_?_:_" -> choice(of(sides.get(0)), of(sides.get(1)), of(sides.get(2)));
      case "_==_" -> equal(sides.get(0), sides.get(1));
      case "_!=_" -> not(equal(sides.get(0), sides.get(1)));
      case "_<_" -> less(sides.get(0), sides.get(1), 0);
      case "_<=_" -> less(sides.get(0), sides.get(1), 1);
      case "_>_" -> less(sides.get(1), sides.get(0), 0);
      case "_>=_" -> less(sides.get(1), sides.get(0), 1);
      case "@in" -> among(sides.get(0), sides.get(1));
      case "has" -> operands.of(Operands.arguments(call, 1).get(0))::load;
      case "exists", "all" -> items(Operands.arguments(call, 3), call.function().equals("all"));
      case "startsWith", "endsWith", "contains" ->
          part(call.function(), Operands.arguments(call, 2));
      case "matches" -> matches(Operands.arguments(call, 2));
      default -> truth(expression);
    };
  }

  private BooleanSupplier truth(CelExpr expression) {
    Operand value = operands.of(expression).require(Family.BOOLEAN);
    return () -> value.load() && value.number.low() != 0;
  }

  static BooleanSupplier both(BooleanSupplier one, BooleanSupplier other) {
    return () -> one.getAsBoolean() && other.getAsBoolean();
  }

  private static BooleanSupplier any(List<BooleanSupplier> tests) {
    BooleanSupplier[] all = tests.toArray(BooleanSupplier[]::new);
    return () -> {
      for (BooleanSupplier test : all) {
        if (test.getAsBoolean()) {
          return true;
        }
      }
      return false;
    };
  }

  private static BooleanSupplier not(BooleanSupplier test) {
    return () -> !test.getAsBoolean();
  }

  private static BooleanSupplier choice(
      BooleanSupplier test, BooleanSupplier then, BooleanSupplier otherwise) {
    return () -> (test.getAsBoolean() ? then : otherwise).getAsBoolean();
  }

  private BooleanSupplier equal(CelExpr one, CelExpr other) {
    Operand left = comparable(one, other);
    Operand right = comparable(other, one);
    if (left.family == Family.NULL || right.family == Family.NULL) {
      return () -> !left.load() && !right.load();
    }
    requireAlike(left, right);
    return () -> left.load() ? right.load() && left.compare(right) == 0 : !right.load();
  }

  /** {@code limit} is 1 where the values may be equal too. */
  private BooleanSupplier less(CelExpr one, CelExpr other, int limit) {
    Operand left = comparable(one, other);
    Operand right = comparable(other, one);
    requireAlike(left, right);
    return () -> left.load() && right.load() && left.compare(right) < limit;
  }

  private static void requireAlike(Operand left, Operand right) {
    if (left.family != right.family || left.family == Family.LIST || left.family == Family.STRUCT) {
      throw ZferryException.setup(
          "%s is %s, and cannot be compared with %s, which is %s",
          left.name, left.family.words, right.name, right.family.words);
    }
  }

  /** One side, in the form in which it compares with the other. Columns have no trailing spaces. */
  private Operand comparable(CelExpr own, CelExpr opposite) {
    Operand other = operands.of(opposite);
    Optional<String> text = Operands.quoted(own);
    if (text.isPresent()) {
      return other.family == Family.TIME
          ? Operands.time(text.get())
          : Operands.text(text.get().stripTrailing());
    }
    Operand value = operands.of(own);
    if (other.family == Family.FLOAT) {
      return Arithmetic.floating(value);
    }
    return value.family == Family.NUMBER ? Arithmetic.scaled(value, other.scale) : value;
  }

  private BooleanSupplier among(CelExpr value, CelExpr list) {
    if (list.getKind() == CelExpr.ExprKind.Kind.LIST) {
      return any(list.list().elements().stream().map(element -> equal(value, element)).toList());
    }
    CelExpr item = CelExpr.ofIdent(0, "@item");
    return anyItem(list, item, inner -> inner.equal(value, item), true);
  }

  private BooleanSupplier items(List<CelExpr> arguments, boolean all) {
    BooleanSupplier found =
        anyItem(arguments.get(0), arguments.get(1), inner -> inner.of(arguments.get(2)), !all);
    return all ? not(found) : found;
  }

  private BooleanSupplier anyItem(
      CelExpr list,
      CelExpr variable,
      Function<Predicates, BooleanSupplier> compile,
      boolean result) {
    ColumnAccess column = operands.column(list);
    column.operand().require(Family.LIST);
    ColumnScope scope = operands.scope().inside(column, Operands.name(variable));
    BooleanSupplier test = compile.apply(new Predicates(new Operands(operands.source(), scope)));
    return () -> column.anyItem(scope.cursor(), test, result);
  }

  private BooleanSupplier part(String function, List<CelExpr> arguments) {
    Operand text = operands.of(arguments.get(0)).require(Family.TEXT);
    Operand part = operands.of(arguments.get(1)).require(Family.TEXT);
    BooleanSupplier found =
        switch (function) {
          case "startsWith" -> () -> text.has(part, 0);
          case "endsWith" -> () -> text.has(part, text.length - part.length);
          default -> () -> contains(text, part);
        };
    return () -> text.load() && part.load() && found.getAsBoolean();
  }

  private static boolean contains(Operand text, Operand part) {
    for (int at = 0; at + part.length <= text.length; at++) {
      if (part.length == 0
          || text.data[text.start + at] == part.data[part.start] && text.has(part, at)) {
        return true;
      }
    }
    return false;
  }

  private BooleanSupplier matches(List<CelExpr> arguments) {
    Operand text = operands.of(arguments.get(0)).require(Family.TEXT);
    String expression =
        Operands.quoted(arguments.get(1))
            .orElseThrow(() -> ZferryException.setup("the pattern of matches must be in quotes"));
    try {
      Matcher matcher = Pattern.compile(expression).matcher(new byte[0]);
      return () ->
          text.load()
              && matcher
                  .reset(Arrays.copyOfRange(text.data, text.start, text.start + text.length))
                  .find();
    } catch (PatternSyntaxException wrong) {
      throw ZferryException.setup("%s", wrong.getMessage());
    }
  }
}

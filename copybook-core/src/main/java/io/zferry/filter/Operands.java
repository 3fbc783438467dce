package io.zferry.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cel.common.CelSource;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import io.zferry.error.ZferryException;
import io.zferry.filter.Operand.Family;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compiles the parts of a condition that give values. */
record Operands(CelSource source, ColumnScope scope) {
  private static final Pattern DIGITS =
      Pattern.compile("[-\\s]*(\\d*\\.?\\d+([eE][-+]?\\d{1,4})?)");

  Operand of(CelExpr expression) {
    return switch (expression.getKind()) {
      case CONSTANT -> constant(expression);
      case IDENT, SELECT -> column(expression).operand();
      case CALL -> call(expression.call());
      default ->
          throw ZferryException.setup("a list can only follow in, and maps are not supported");
    };
  }

  ColumnAccess column(CelExpr expression) {
    return scope.find(name(expression));
  }

  static String name(CelExpr expression) {
    return switch (expression.getKind()) {
      case IDENT -> expression.ident().name();
      case SELECT -> name(expression.select().operand()) + "." + expression.select().field();
      default -> throw ZferryException.setup("expected the name of a column or of an item");
    };
  }

  private Operand constant(CelExpr expression) {
    CelConstant constant = expression.constant();
    return switch (constant.getKind()) {
      case INT64_VALUE -> Operand.of(BigDecimal.valueOf(constant.int64Value()));
      case UINT64_VALUE -> Operand.of(new BigDecimal(constant.uint64Value().bigIntegerValue()));
      case DOUBLE_VALUE -> Operand.of(exactly(expression));
      case STRING_VALUE -> text(constant.stringValue());
      case BYTES_VALUE ->
          Operand.of("the bytes", Family.BYTES, constant.bytesValue().toByteArray());
      case BOOLEAN_VALUE ->
          Operand.of("" + constant.booleanValue(), Family.BOOLEAN, constant.booleanValue() ? 1 : 0);
      default -> new Operand("null", Family.NULL, into -> false);
    };
  }

  static Operand text(String value) {
    return Operand.of("'" + value + "'", Family.TEXT, value.getBytes(UTF_8));
  }

  /** CEL makes 0.1 a floating-point number, so its digits are taken from the source. */
  private BigDecimal exactly(CelExpr literal) {
    String text = source.getContent().toString();
    int at = text.offsetByCodePoints(0, requireNonNull(source.getPositionsMap().get(literal.id())));
    Matcher digits = DIGITS.matcher(text).region(at, text.length());
    if (!digits.lookingAt()) {
      throw new IllegalStateException("no number at " + at);
    }
    BigDecimal size = new BigDecimal(digits.group(1));
    return literal.constant().doubleValue() < 0 ? size.negate() : size;
  }

  static Optional<String> quoted(CelExpr expression) {
    return expression.getKind() == CelExpr.ExprKind.Kind.CONSTANT
            && expression.constant().getKind() == CelConstant.Kind.STRING_VALUE
        ? Optional.of(expression.constant().stringValue())
        : Optional.empty();
  }

  /** An ISO date, or a date and time with or without a zone. */
  static Operand time(String text) {
    try {
      String full = text.strip().replace(' ', 'T');
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              full.contains("T") ? full : full + "T00:00",
              OffsetDateTime::from,
              LocalDateTime::from);
      Instant instant =
          time instanceof LocalDateTime local
              ? local.toInstant(ZoneOffset.UTC)
              : Instant.from(time);
      return Operand.of(
          text,
          Family.TIME,
          Math.multiplyExact(instant.getEpochSecond(), 1_000_000) + instant.getNano() / 1_000);
    } catch (DateTimeException | ArithmeticException wrong) {
      throw ZferryException.setup(
          "'%s' is not a date such as '2027-01-31', or a time such as '2027-01-31 23:59:00'", text);
    }
  }

  /** A function's arguments, after the value that it is called on. */
  static List<CelExpr> arguments(CelExpr.CelCall call, int count) {
    List<CelExpr> arguments = Stream.concat(call.target().stream(), call.args().stream()).toList();
    if (arguments.size() != count) {
      throw ZferryException.setup("%s has the wrong number of arguments", call.function());
    }
    return arguments;
  }

  private Operand call(CelExpr.CelCall call) {
    return switch (call.function()) {
      case "_+_", "_-_", "_*_", "_/_", "_%_" ->
          Arithmetic.apply(
              call.function().charAt(1), of(call.args().get(0)), of(call.args().get(1)));
      case "-_" -> Arithmetic.negated(of(call.args().get(0)));
      case "size" -> size(of(arguments(call, 1).get(0)));
      case "timestamp", "date" -> time(quoted(arguments(call, 1).get(0)).orElse(""));
      default ->
          throw ZferryException.setup(
              "%s is not supported where a value is expected",
              call.function().replaceAll("^[_@]|_(?=\\W|$)", ""));
    };
  }

  private static Operand size(Operand value) {
    Operand.Loader loader =
        switch (value.family) {
          case LIST -> into -> into.set(value.load() ? value.number.low() : 0);
          case BYTES -> into -> value.load() && into.set(value.length);
          default -> into -> value.load() && into.set(characters(value));
        };
    if (value.family != Family.LIST && value.family != Family.BYTES) {
      value.require(Family.TEXT);
    }
    return new Operand(
        "size(" + value.name + ")", Family.NUMBER, Arithmetic.LONG_DIGITS / 2, 0, loader);
  }

  private static int characters(Operand text) {
    int count = 0;
    for (int at = text.start; at < text.start + text.length; at++) {
      count += (text.data[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }
}

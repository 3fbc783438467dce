package io.zferry.masking;

import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Rule;
import io.zferry.layout.Storage;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Turns conditions into tests of a record's bytes. */
final class ByteConditions {
  private static final byte SHIFT_OUT = 0x0E;

  private interface ByteTest {
    boolean holds(byte[] data, int at);
  }

  private ByteConditions() {}

  /** The fields that a condition reads. */
  static Stream<Field> fields(Condition condition) {
    return condition.match() instanceof Condition.IsAny
        ? Stream.empty()
        : Stream.of(condition.field());
  }

  static Predicate<Walk> of(Condition condition) {
    if (condition.match() instanceof Condition.IsAny) {
      return walk -> true;
    }
    Field field = condition.field();
    ByteTest test = of(field, condition.match());
    return walk -> {
      int at = walk.find(field);
      return at + field.length() <= walk.end
          ? test.holds(walk.data, at)
          : test.holds(walk.padded(at, field.length()), 0);
    };
  }

  /** The choice of the first rule that holds, or {@link Rule#NONE}. */
  static ToIntFunction<Walk> of(List<Rule> rules) {
    List<Predicate<Walk>> tests =
        rules.stream()
            .map(
                rule ->
                    rule.conditions().stream()
                        .map(ByteConditions::of)
                        .reduce(Predicate::and)
                        .orElseThrow())
            .toList();
    return walk -> {
      for (int rule = 0; rule < tests.size(); rule++) {
        if (tests.get(rule).test(walk)) {
          return rules.get(rule).choice();
        }
      }
      return Rule.NONE;
    };
  }

  private static ByteTest of(Field field, Condition.Match match) {
    if (match instanceof Condition.IsBytes hex) {
      byte[] bytes = HexFormat.of().parseHex(hex.hex());
      return (data, at) -> Arrays.equals(data, at, at + bytes.length, bytes, 0, bytes.length);
    } else if (match instanceof Condition.IsText text) {
      return text(field, text.value().stripTrailing());
    } else if (match instanceof Condition.IsNumber number) {
      return number(field, number.value());
    } else if (match instanceof Condition.IsNegative) {
      StoredDigits number = StoredDigits.of(field);
      return (data, at) ->
          number.read(data, at) == StoredDigits.State.VALUE && number.minus && number.count(0) != 0;
    }
    throw new IllegalArgumentException(match + " has no test");
  }

  private static ByteTest text(Field field, String value) {
    CodePage page =
        field.storage() instanceof Storage.Graphic graphic
            ? graphic.page()
            : ((Storage.Text) field.storage()).page();
    byte[] encoded = value.getBytes(page.charset());
    int shifts =
        field.storage() instanceof Storage.Graphic && encoded.length > 0 && encoded[0] == SHIFT_OUT
            ? 1
            : 0;
    byte[] space = page.space();
    return (data, at) ->
        Arrays.equals(
            data,
            at,
            at + Fill.trimmed(data, at, field.length(), space),
            encoded,
            shifts,
            encoded.length - shifts);
  }

  private static ByteTest number(Field field, BigDecimal value) {
    StoredDigits number = StoredDigits.of(field);
    BigDecimal unscaled = value.abs().movePointRight(number.scale()).stripTrailingZeros();
    String spelled = unscaled.toPlainString();
    if (unscaled.scale() > 0 || spelled.length() > number.digits.length) {
      return (data, at) -> false;
    }
    byte[] digits = Tokens.digitsOf(unscaled.toBigInteger(), number.digits.length);
    boolean blankIsZero =
        field.storage() instanceof Storage.Zoned zoned
            ? zoned.blankWhenZero()
            : field.storage() instanceof Storage.Edited;
    return (data, at) -> {
      StoredDigits.State state = number.read(data, at);
      return state == StoredDigits.State.VALUE
          ? Arrays.equals(digits, number.digits)
              && (value.signum() == 0 || number.minus == value.signum() < 0)
          : state == StoredDigits.State.EMPTY
              && blankIsZero
              && value.signum() == 0
              && !Fill.isUnset(data, at, field.length());
    };
  }
}

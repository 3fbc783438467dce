package io.zferry.encode;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random layout that draws rows, each with bytes that are worked out here from COBOL's rules. */
final class RandomLayout {
  private static final Charset PAGE = Charset.forName("IBM037");
  private static final String LETTERS = "ABCxyz019 äÜ#é";

  /** Draws an item's bytes, and returns its members of a JSON object. */
  private interface Drawer {
    String draw(StringBuilder hex);
  }

  final StringBuilder entries = new StringBuilder();
  final List<String> settings = new ArrayList<>();
  private final Random random;
  private final Drawer record;
  private int names;

  RandomLayout(Random random) {
    this.random = random;
    record = items(5, true);
  }

  String draw(StringBuilder hex) {
    return "{" + record.draw(hex) + "}";
  }

  private String entry(int level, String clauses) {
    String name = "F" + ++names;
    entries.append(String.format(Locale.ROOT, "%02d %s %s.\n", level, name, clauses));
    return name;
  }

  private Drawer items(int level, boolean mayVary) {
    List<Drawer> items = new ArrayList<>();
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      items.add(
          switch (random.nextInt(level < 20 ? 9 : 5)) {
            case 0, 1, 2 -> number(level);
            case 3, 4 -> text(level);
            case 5 -> group(level, mayVary);
            case 6 -> overlays(level);
            default -> table(level, mayVary);
          });
    }
    return hex -> items.stream().map(item -> item.draw(hex)).collect(Collectors.joining(","));
  }

  private Drawer group(int level, boolean mayVary) {
    String name = entry(level, "");
    Drawer members = items(level + 5, mayVary);
    return hex -> "'" + name + "':{" + members.draw(hex) + "}";
  }

  private Drawer table(int level, boolean mayVary) {
    int most = 1 + random.nextInt(3);
    String counter = mayVary && random.nextBoolean() ? entry(level, "PIC 9") : "";
    String name =
        entry(
            level,
            counter.isEmpty()
                ? "OCCURS " + most
                : "OCCURS 0 TO " + most + " DEPENDING ON " + counter);
    Drawer members = items(level + 5, mayVary);
    return hex -> {
      int count = counter.isEmpty() ? most : random.nextInt(most + 1);
      hex.append(counter.isEmpty() ? "" : "F" + count);
      String list =
          IntStream.range(0, count)
              .mapToObj(item -> "{" + members.draw(hex) + "}")
              .collect(Collectors.joining(","));
      return (counter.isEmpty() ? "" : "'" + counter + "':" + count + ",")
          + "'"
          + name
          + "':["
          + list
          + "]";
    };
  }

  /** Two overlays, chosen by a selector that follows them. */
  private Drawer overlays(int level) {
    String first = entry(level, "PIC X(17)");
    String second = entry(level, "REDEFINES " + first);
    Drawer number = number(level + 5, 1 + random.nextInt(17));
    String selector = entry(level, "PIC 9");
    settings.addAll(
        List.of("when=" + selector + "=1:" + first, "when=" + selector + "=2:" + second));
    return hex -> {
      int end = hex.length() + 2 * 17;
      boolean isText = random.nextBoolean();
      String members =
          isText
              ? "'" + first + "':" + drawText(17, hex) + ",'" + second + "':null"
              : "'" + first + "':null,'" + second + "':{" + number.draw(hex) + "}";
      hex.append("40".repeat((end - hex.length()) / 2)).append(isText ? "F1" : "F2");
      return members + ",'" + selector + "':" + (isText ? 1 : 2);
    };
  }

  private Drawer text(int level) {
    int length = 1 + random.nextInt(20);
    String name = entry(level, "PIC X(" + length + ")");
    return hex -> "'" + name + "':" + drawText(length, hex);
  }

  private String drawText(int length, StringBuilder hex) {
    if (random.nextInt(10) == 0) {
      hex.append("00".repeat(length));
      return "null";
    }
    String text =
        random
            .ints(random.nextInt(length + 1), 0, random.nextBoolean() ? 10 : LETTERS.length())
            .mapToObj(i -> LETTERS.substring(i, i + 1))
            .collect(Collectors.joining())
            .stripTrailing();
    hex.append(
        HexFormat.of()
            .withUpperCase()
            .formatHex((text + " ".repeat(length - text.length())).getBytes(PAGE)));
    return "'" + text + "'";
  }

  private Drawer number(int level) {
    return number(level, 1 + random.nextInt(31));
  }

  private Drawer number(int level, int digits) {
    int scale = random.nextBoolean() ? 0 : random.nextInt(digits);
    boolean signed = random.nextBoolean();
    String usage = List.of("DISPLAY", "COMP-3", "COMP").get(random.nextInt(digits > 18 ? 2 : 3));
    String name =
        entry(
            level,
            "PIC "
                + (signed ? "S" : "")
                + "9("
                + (digits - scale)
                + ")"
                + (scale > 0 ? "V9(" + scale + ") " : " ")
                + usage);
    return hex -> {
      BigInteger power = BigInteger.TEN.pow(1 + random.nextInt(digits));
      BigInteger size =
          random.nextInt(5) == 0
              ? power.subtract(BigInteger.ONE)
              : new BigInteger(110, random).mod(power);
      BigInteger value = signed && random.nextBoolean() ? size.negate() : size;
      String sign = !signed ? "F" : value.signum() < 0 ? "D" : "C";
      String padded = String.format(Locale.ROOT, "%0" + digits + "d", size);
      hex.append(
          switch (usage) {
            case "DISPLAY" ->
                padded.substring(0, digits - 1).replaceAll("(.)", "F$1")
                    + sign
                    + padded.charAt(digits - 1);
            case "COMP-3" -> (digits % 2 == 0 ? "0" : "") + padded + sign;
            default ->
                HexFormat.of()
                    .withUpperCase()
                    .toHexDigits(value.longValue(), digits <= 4 ? 4 : digits <= 9 ? 8 : 16);
          });
      return "'" + name + "':" + new BigDecimal(value, scale).toPlainString();
    };
  }
}

package io.zferry.benchmarks.inspection;

import io.zferry.benchmarks.inspection.DrawnColumn.Form;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Draws the fields of business records, with some that only look like dates, cards or indicators.
 */
final class ColumnDrawer {
  private static final List<String> TOPICS =
      List.of(
          "LOAN", "ORDER", "CLAIM", "POLICY", "FUND", "SHIP", "BILL", "TRADE", "PART", "LEASE",
          "FEE", "RISK");
  private static final List<String> FIRST_NAMES =
      List.of(
          "Mary", "Olu", "John", "Ingrid", "Wei", "Priya", "David", "Fatima", "Tomasz", "Keisha",
          "Noah", "Yuki");
  private static final String CONSONANTS = "bcdfghklmnprstvw";

  private final Random random;
  private final boolean textOnly;
  private final String accents;

  /** Whether the names say nothing, as in many old copybooks. */
  private final boolean opaque;

  private int drawn;

  ColumnDrawer(Random random, boolean textOnly, String accents) {
    this.random = random;
    this.textOnly = textOnly;
    this.accents = accents;
    opaque = random.nextInt(4) == 0;
  }

  @SafeVarargs
  final <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** A name that stands once in the layout. */
  String name(String... meanings) {
    drawn++;
    return opaque
        ? "FLD" + drawn
        : TOPICS.get(random.nextInt(TOPICS.size())) + drawn + "-" + any(meanings);
  }

  boolean isOpaque() {
    return opaque;
  }

  Form numberForm() {
    return textOnly
        ? Form.ZONED
        : any(Form.ZONED, Form.ZONED, Form.PACKED, Form.PACKED, Form.BINARY);
  }

  List<DrawnColumn> columns(int least, int most) {
    List<DrawnColumn> columns = new ArrayList<>();
    for (int count = random.nextInt(least, most + 1); columns.size() < count; ) {
      int kind = random.nextInt(100);
      if (kind < 5 && !textOnly) {
        columns.addAll(nullable());
      } else {
        columns.add(
            kind < 22
                ? amount()
                : kind < 36
                    ? integer()
                    : kind < 54
                        ? code()
                        : kind < 70
                            ? words()
                            : kind < 84
                                ? date()
                                : kind < 93
                                    ? personal()
                                    : kind < 98
                                        ? lookalike()
                                        : DrawnColumn.filler(random.nextInt(1, 20)));
      }
    }
    return columns;
  }

  /** A key, which is in order in two files of three. */
  DrawnColumn key() {
    String name = name("ID", "NO", "KEY", "NBR", "ACCT");
    long first = random.nextInt(1, 900_000);
    int step = any(1, 7, 113);
    boolean sorted = random.nextInt(3) > 0;
    IntFunction<String> number =
        row -> "" + (first + (long) step * (sorted ? row : row * 7919 % 10_007));
    return random.nextBoolean()
        ? new DrawnColumn(name, numberForm(), any(9, 11), number, "key " + name)
        : new DrawnColumn(
            name,
            Form.TEXT,
            10,
            row -> "K" + String.format(Locale.ROOT, "%9s", number.apply(row)).replace(' ', '0'),
            "key " + name);
  }

  DrawnColumn amount() {
    int digits = any(7, 9, 11, 13);
    int used = random.nextInt(3, digits);
    double zeros = any(0.0, 0.1, 0.7);
    return new DrawnColumn(
        name("AMT", "BAL", "PRICE", "VALUE"),
        numberForm(),
        digits,
        2,
        true,
        row ->
            random.nextDouble() < zeros
                ? "0"
                : ""
                    + (random.nextInt(10) == 0 ? -1 : 1)
                        * (long) Math.pow(10, used * Math.sqrt(random.nextDouble())),
        List.of());
  }

  private DrawnColumn integer() {
    int digits = random.nextInt(2, 12);
    long bound = (long) Math.pow(10, random.nextInt(1, digits + 1));
    return new DrawnColumn(
        name("QTY", "TERM", "UNITS", "OFFICE", "REF"),
        numberForm(),
        digits,
        row -> "" + random.nextLong(bound));
  }

  private DrawnColumn code() {
    int length = any(1, 1, 2, 2, 3, 4, 6);
    List<String> codes =
        Stream.generate(
                () ->
                    word(random.nextInt(Math.max(1, length - 2), length + 1))
                        .toUpperCase(Locale.ROOT))
            .limit(random.nextInt(1, 9))
            .toList();
    return new DrawnColumn(
        name("CD", "STATUS", "CLASS", "FLAG", "TYPE"),
        Form.TEXT,
        length,
        row -> codes.get(random.nextInt(codes.size())));
  }

  private String word(int length) {
    StringBuilder word = new StringBuilder();
    for (int at = 0; at < length; at++) {
      String letters =
          at % 2 == 0
              ? CONSONANTS
              : at > 2 && !accents.isEmpty() && random.nextInt(8) == 0 ? accents : "aeiou";
      word.append(letters.charAt(random.nextInt(letters.length())));
    }
    return word.toString();
  }

  DrawnColumn words() {
    int length = any(8, 10, 15, 20, 25, 30, 40, 60);
    double blanks = any(0.0, 0.0, 0.3, 0.9);
    boolean capitals = accents.isEmpty() && random.nextBoolean();
    return new DrawnColumn(
        name("DESC", "TEXT", "NOTE", "TITLE"),
        Form.TEXT,
        length,
        row -> {
          String text =
              Stream.generate(() -> word(random.nextInt(3, 9)))
                  .limit(random.nextInt(1, 2 + length / 10))
                  .collect(Collectors.joining(" "));
          return random.nextDouble() < blanks
              ? ""
              : capitals ? text.toUpperCase(Locale.ROOT) : text;
        });
  }

  private DrawnColumn date() {
    String pattern =
        any(
            "yyyyMMdd",
            "yyyyMMdd",
            "yyyyMMdd",
            "yyyy-MM-dd",
            "yyyy-MM-dd",
            "MM/dd/yyyy",
            "dd.MM.yyyy",
            "MMddyyyy",
            "ddMMyyyy",
            "yyyyDDD",
            "CYYMMdd",
            "yyMMdd",
            "yyyy-MM-dd-HH.mm.ss.SSSSSS",
            "yyyyMMddHHmmss");
    String name = name("DATE", "DT", "DATE", "DTE", "DUE", "EFF");
    Form form = pattern.matches("\\w+") && random.nextInt(4) > 0 ? numberForm() : Form.TEXT;
    int days = any(1, 10, 400, 400, 9000);
    LocalDateTime newest = LocalDateTime.of(2026, 1, 1, 0, 0).plusDays(random.nextInt(365));
    double empty = any(0.0, 0.0, 0.2);
    DateTimeFormatter printer =
        DateTimeFormatter.ofPattern(pattern.replace("CYY", "'1'yy"), Locale.ROOT);
    return new DrawnColumn(
        name,
        form,
        pattern.length(),
        row ->
            random.nextDouble() < empty
                ? (form == Form.TEXT ? "" : "0")
                : printer.format(
                    newest.minusDays(random.nextInt(days)).plusSeconds(random.nextInt(86_400))),
        (pattern.contains("HH") ? "timestamp " : "date ") + name + "=" + pattern);
  }

  private DrawnColumn personal() {
    int kind = random.nextInt(5);
    String name =
        switch (kind) {
          case 0 -> name("CARD-NO", "PAN", "PLASTIC");
          case 1 -> name("SSN", "TAX-ID", "FISCAL-NO");
          case 2 -> name("NAME", "LAST-NM", "HOLDER");
          case 3 -> name("EMAIL", "CONTACT");
          default -> name("PHONE", "TEL-NO");
        };
    String truth = "mask " + name;
    boolean digits = random.nextBoolean();
    return switch (kind) {
      case 0 -> new DrawnColumn(name, digits ? numberForm() : Form.TEXT, 16, row -> card(), truth);
      case 1 ->
          digits
              ? new DrawnColumn(name, numberForm(), 9, row -> digits(9), truth)
              : new DrawnColumn(
                  name, Form.TEXT, 11, row -> digits(3) + "-" + digits(2) + "-" + digits(4), truth);
      case 2 ->
          new DrawnColumn(
              name,
              Form.TEXT,
              30,
              row -> FIRST_NAMES.get(random.nextInt(FIRST_NAMES.size())) + " X" + word(6),
              truth);
      case 3 ->
          new DrawnColumn(name, Form.TEXT, 40, row -> word(3) + word(3) + "@example.com", truth);
      default ->
          new DrawnColumn(
              name,
              Form.TEXT,
              12,
              row -> digits ? digits(10) : digits(3) + "-" + digits(3) + "-" + digits(4),
              truth);
    };
  }

  private String digits(int count) {
    long least = (long) Math.pow(10, count - 1.0);
    return "" + random.nextLong(least, 10 * least);
  }

  private String card() {
    String body = "4" + digits(14);
    int sum = 0;
    for (int at = 0; at < body.length(); at++) {
      int digit = (body.charAt(at) - '0') * (at % 2 == 0 ? 2 : 1);
      sum += digit > 9 ? digit - 9 : digit;
    }
    return body + (10 - sum % 10) % 10;
  }

  private List<DrawnColumn> nullable() {
    DrawnColumn plain = random.nextBoolean() ? amount() : words();
    String name = opaque ? name() : plain.name() + any("-NI", "-IND", "-NULL", "-N");
    double share = any(0.0, 0.05, 0.3, 0.3, 0.8);
    long salt = random.nextLong();
    IntPredicate isNull = row -> new SplittableRandom(salt + row).nextDouble() < share;
    DrawnColumn value =
        new DrawnColumn(
            plain.name(),
            plain.form(),
            plain.size(),
            plain.scale(),
            plain.signed(),
            row ->
                isNull.test(row)
                    ? (plain.form() == Form.TEXT ? "" : "0")
                    : plain.value().apply(row),
            List.of("null-if " + plain.name() + "=" + name));
    DrawnColumn indicator =
        new DrawnColumn(
            name, Form.BINARY, 4, 0, true, row -> isNull.test(row) ? "-1" : "0", List.of());
    return random.nextBoolean() ? List.of(value, indicator) : List.of(indicator, value);
  }

  /** A number that is no date, card or indicator, though its values could be. */
  private DrawnColumn lookalike() {
    return switch (random.nextInt(textOnly ? 3 : 4)) {
      case 0 ->
          new DrawnColumn(
              name("BATCH", "LOT-NO"),
              numberForm(),
              7,
              row -> "" + (2_000_001 + random.nextInt(300)));
      case 1 ->
          new DrawnColumn(
              name("INVOICE", "DOC-NO"),
              numberForm(),
              8,
              row -> "" + (20_260_101 + random.nextInt(25)));
      case 2 -> new DrawnColumn(name("TRACE", "AUTH-REF"), Form.TEXT, 16, row -> "4" + digits(15));
      default ->
          new DrawnColumn(
              name("ADJUST", "SW"), Form.BINARY, 4, 0, true, row -> any("0", "0", "-1"), List.of());
    };
  }
}

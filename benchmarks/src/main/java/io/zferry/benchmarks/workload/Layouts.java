package io.zferry.benchmarks.workload;

import static io.zferry.benchmarks.workload.DrawnNumber.amount;
import static io.zferry.benchmarks.workload.DrawnNumber.uniform;
import static io.zferry.benchmarks.workload.DrawnText.date;
import static io.zferry.benchmarks.workload.DrawnText.key;
import static io.zferry.benchmarks.workload.DrawnText.phrases;
import static io.zferry.benchmarks.workload.DrawnText.prose;
import static io.zferry.benchmarks.workload.DrawnText.timestamp;
import static io.zferry.benchmarks.workload.Usage.BINARY;
import static io.zferry.benchmarks.workload.Usage.PACKED;
import static io.zferry.benchmarks.workload.Usage.ZONED;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The items of each workload's record. A name stands once in a record. */
final class Layouts {
  static final String SELECTOR = "RECORD-TYPE";
  static final int TYPES = 30;
  static final int VARIANTS = 300;

  private Layouts() {}

  static List<DrawnItem> ledger() {
    return List.of(
        key("TXN-ID", 16),
        uniform("ACCOUNT-NO", ZONED, 11, 0, 0, 1_000_000_000),
        phrases("TXN-TYPE", 2, 12, 1),
        uniform("CATEGORY", ZONED, 4, 0, 0, 300),
        phrases("CHANNEL", 10, 6, 1),
        phrases("NARRATIVE", 80, 100_000, 4),
        amount("AMOUNT", PACKED, 11, 0, 0.3),
        amount("FEE", PACKED, 7, 0.8, 0.01),
        amount("BALANCE", ZONED, 13, 0, 0.1),
        phrases("CURRENCY-CD", 3, 20, 1),
        uniform("MERCHANT-ID", BINARY, 9, 0, 0, 200_000),
        phrases("MERCHANT-NAME", 40, 50_000, 2),
        phrases("MERCHANT-CITY", 30, 3000, 1),
        key("MERCHANT-ZIP", 5),
        key("CARD-NO", 16),
        date("POSTED-ON"),
        timestamp("AUTHORISED-AT"),
        uniform("BRANCH", BINARY, 4, 0, 0, 900),
        phrases("STATUS-CD", 1, 4, 1));
  }

  static List<DrawnItem> policy() {
    List<DrawnItem> fields =
        new ArrayList<>(
            List.of(key("POLICY-NO", 12), phrases("HOLDER", 40, 100_000, 2), date("ISSUED-ON")));
    for (int cover = 0; cover < 20; cover++) {
      for (int i = 0; i < 6; i++) {
        fields.add(amount("AMT-" + cover + "-" + i, PACKED, 9 + i % 4 * 2, 0.5, 0.1));
      }
      fields.add(uniform("RATE-" + cover, PACKED, 7, 5, 0, 400));
      fields.add(uniform("TERM-" + cover, BINARY, 4, 0, 0, 120));
      fields.add(uniform("DUE-" + cover, ZONED, 8, 0, 20240101, 20240129));
      fields.add(phrases("COVER-" + cover, 4, 30, 1));
    }
    return fields;
  }

  static List<DrawnItem> orders() {
    DrawnField count = uniform("LINE-COUNT", BINARY, 4, 0, 0, 7);
    return List.of(
        uniform("ORDER-NO", BINARY, 18, 0, 0, 1_000_000_000_000L),
        uniform("CUSTOMER-NO", PACKED, 9, 0, 0, 1_000_000),
        date("ORDERED-ON"),
        phrases("REGION", 6, 40, 1),
        count,
        DrawnTable.variable(
            "ORDER-LINE",
            6,
            count,
            phrases("SKU", 10, 20_000, 1),
            uniform("QUANTITY", BINARY, 4, 0, 1, 30),
            amount("PRICE", PACKED, 9, 0, 0.02)));
  }

  static List<DrawnItem> wide() {
    return assorted("COL-", 3000, new SplittableRandom(3000));
  }

  static List<DrawnItem> broad() {
    return assorted("COL-", 1000, new SplittableRandom(1000));
  }

  static List<DrawnItem> tiny() {
    return List.of(
        uniform("METER-NO", BINARY, 9, 0, 0, 40_000_000),
        uniform("READ-ON", PACKED, 7, 0, 2024001, 2024367),
        uniform("READ-MINUTE", ZONED, 4, 0, 0, 1440),
        amount("READING", PACKED, 9, 0.03, 0.02),
        phrases("TARIFF", 3, 25, 1));
  }

  static List<DrawnItem> decimals() {
    return List.of(
        key("POSITION-NO", 12),
        phrases("CURRENCY-CD", 3, 20, 1),
        new DrawnDecimal("NOMINAL", PACKED, 2, 4),
        new DrawnDecimal("UNITS", PACKED, 0, 1),
        new DrawnDecimal("MARKET-VALUE", PACKED, 9, 14),
        new DrawnDecimal("ACCRUED", PACKED, 12, 16),
        new DrawnDecimal("FX-RATE", PACKED, 18, 19),
        new DrawnDecimal("BOOK-VALUE", ZONED, 2, 4),
        new DrawnDecimal("EXPOSURE", ZONED, 9, 14),
        new DrawnDecimal("FACTOR", ZONED, 18, 19));
  }

  static List<DrawnItem> accented() {
    return customer(Script.GERMAN, Script.GERMAN);
  }

  static List<DrawnItem> japanese() {
    return customer(Script.KANJI, Script.KATAKANA);
  }

  static List<DrawnItem> types(int count) {
    DrawnField selector =
        new DrawnNumber(
            SELECTOR,
            ZONED,
            Integer.toString(count).length(),
            0,
            false,
            random -> 1 + DrawnText.skewed(random, count));
    SplittableRandom seeded = new SplittableRandom(count);
    List<List<DrawnItem>> overlays = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      overlays.add(assorted("T" + number + "-", seeded.nextInt(10, 21), seeded));
    }
    overlays.set(
        0,
        Stream.concat(
                overlays.get(0).stream(),
                Stream.of(prose("T1-NOTE", count > TYPES ? 200 : 100, 10, Script.ENGLISH)))
            .toList());
    return List.of(
        selector, key("CONTRACT-NO", 10), date("CHANGED-ON"), new DrawnTypes(selector, overlays));
  }

  static List<DrawnItem> nested() {
    DrawnField claims = uniform("CLAIMS", BINARY, 4, 0, 0, 6);
    DrawnField parts = uniform("PARTS", BINARY, 4, 0, 0, 5);
    return List.of(
        key("MEMBER-NO", 12),
        phrases("MEMBER-NAME", 30, 100_000, 2),
        claims,
        parts,
        DrawnTable.fixed(
            "PLAN-YEAR",
            3,
            uniform("YEAR-NO", ZONED, 4, 0, 2015, 2025),
            DrawnTable.fixed(
                "PLAN-QUARTER",
                4,
                amount("PREMIUM", PACKED, 9, 0.1, 0.02),
                uniform("VISITS", BINARY, 4, 0, 0, 12))),
        DrawnTable.variable(
            "CLAIM",
            5,
            claims,
            uniform("CLAIM-NO", PACKED, 11, 0, 0, 10_000_000_000L),
            date("CLAIMED-ON"),
            DrawnTable.variable(
                "PAYMENT",
                4,
                parts,
                phrases("SERVICE-CD", 6, 2000, 1),
                amount("PAID", PACKED, 9, 0.05, 0.03),
                DrawnTable.fixed("SHARE", 2, amount("SHARE-AMT", ZONED, 7, 0.4, 0)))),
        amount("OUTSTANDING", PACKED, 11, 0.3, 0.1));
  }

  static List<DrawnItem> payments() {
    List<DrawnItem> fields =
        new ArrayList<>(
            List.of(
                key("PAYMENT-ID", 18),
                timestamp("RECEIVED-AT"),
                date("VALUE-ON"),
                amount("INSTRUCTED", ZONED, 15, 0, 0)));
    for (String party : List.of("DEBTOR-", "CREDITOR-", "FIRST-AGENT-", "LAST-AGENT-")) {
      fields.add(key(party + "ACCOUNT", 14));
      fields.add(uniform(party + "SORT-CODE", ZONED, 6, 0, 100_000, 140_000));
      fields.add(phrases(party + "BIC", 11, 400, 1));
      fields.add(phrases(party + "NAME", 35, 150_000, 2));
      fields.add(phrases(party + "TOWN", 25, 1500, 1));
      fields.add(phrases(party + "COUNTRY", 2, 40, 1));
      fields.add(amount(party + "CHARGE", ZONED, 9, 0.9, 0));
      for (int flag = 1; flag <= 7; flag++) {
        fields.add(phrases(party + "FLAG-" + flag, 1, 1 + flag / 2, 1));
      }
    }
    return fields;
  }

  static List<DrawnItem> history() {
    return List.of(
        uniform("ACCOUNT-NO", PACKED, 15, 0, 0, 1_000_000_000_000L),
        phrases("PRODUCT", 4, 90, 1),
        DrawnTable.fixed(
            "PERIOD",
            36,
            amount("CLOSING", BINARY, 9, 0.1, 0.3),
            amount("TURNOVER", BINARY, 15, 0.3, 0),
            uniform("POSTINGS", BINARY, 4, 0, 0, 200),
            uniform("ARREARS", ZONED, 1, 0, 0, 4),
            phrases("GRADE", 2, 9, 1)));
  }

  static List<DrawnItem> notes() {
    DrawnField count = uniform("NOTE-COUNT", PACKED, 3, 0, 0, 13);
    return List.of(
        key("CASE-NO", 10),
        phrases("HANDLER", 8, 600, 1),
        timestamp("NOTED-AT"),
        count,
        DrawnTable.variable("NOTE-LINE", 12, count, prose("NOTE-TEXT", 72, 9, Script.ENGLISH)));
  }

  private static List<DrawnItem> customer(Script names, Script shortNames) {
    return List.of(
        key("CUSTOMER-NO", 10),
        phrases("FAMILY-NAME", 24, 3000, 1, names),
        phrases("FULL-NAME", 40, 200_000, 2, names),
        phrases("SHORT-NAME", 20, 200_000, 2, shortNames),
        prose("STREET", 50, 4, names),
        key("POSTCODE", 7),
        phrases("TOWN", 30, 2000, 1, names),
        prose("REMARK", 100, 10, names),
        date("JOINED-ON"),
        amount("BALANCE", PACKED, 13, 0.05, 0.2),
        uniform("BRANCH", BINARY, 4, 0, 0, 900));
  }

  /** Fields that each have a storage, a size and a spread of values of their own. */
  private static List<DrawnItem> assorted(String prefix, int count, SplittableRandom seeded) {
    List<DrawnItem> fields = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      String name = prefix + number;
      int digits = seeded.nextInt(3, 16);
      long bound = seeded.nextLong(2, (long) Math.pow(10, digits));
      fields.add(
          switch (seeded.nextInt(10)) {
            case 0, 1 -> amount(name, PACKED, digits | 1, seeded.nextDouble(0.7), 0.1);
            case 2 -> uniform(name, PACKED, digits | 1, seeded.nextInt(3), 0, bound);
            case 3 -> amount(name, ZONED, digits, seeded.nextDouble(0.7), 0.1);
            case 4 -> uniform(name, ZONED, digits, 0, 0, bound);
            case 5 -> uniform(name, BINARY, digits, 0, 0, bound);
            case 6 -> uniform(name, BINARY, 4, 0, 0, seeded.nextInt(2, 1000));
            case 7 -> phrases(name, seeded.nextInt(1, 5), seeded.nextInt(2, 60), 1);
            case 8 -> phrases(name, seeded.nextInt(10, 25), seeded.nextInt(100, 5000), 2);
            default -> seeded.nextBoolean() ? date(name) : key(name, digits);
          });
    }
    return fields;
  }
}

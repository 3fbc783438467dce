package io.zferry.benchmarks.inspection;

import io.zferry.benchmarks.inspection.DrawnColumn.Form;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A layout, its records and the options that are right for them, all drawn from one seed. */
final class DrawnDataset {
  private static final List<String> TYPES =
      List.of("CUSTOMER", "ACCOUNT", "PAYMENT", "NOTICE", "BALANCE", "EVENT");
  private static final Map<String, String> ACCENTS =
      Map.of("273", "äöüß", "297", "éèàç", "284", "ñáéí");
  private static final int MOST_LINES = 6;

  /** One kind of record, by the value of the selector. */
  private record Type(String name, String code, List<DrawnColumn> columns) {}

  private final Random random;
  private final ColumnDrawer drawer;
  private final String page;
  private final String framing;
  private final List<DrawnColumn> common = new ArrayList<>();
  private final List<Type> types = new ArrayList<>();
  private final List<DrawnColumn> lines = new ArrayList<>();
  private final Set<String> truths = new TreeSet<>();
  private final DrawnColumn selector;
  private final DrawnColumn counter;
  private final DrawnColumn summed;
  private final boolean levels;
  private final boolean labelled;
  private final boolean controls;
  private final int rows;
  private long sum;

  DrawnDataset(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    int draw = random.nextInt(20);
    page =
        draw < 2
            ? "ascii"
            : draw == 2 ? List.of("273", "297", "284").get(random.nextInt(3)) : "037";
    drawer = new ColumnDrawer(random, page.equals("ascii"), ACCENTS.getOrDefault(page, ""));
    framing =
        page.equals("ascii")
            ? "lines"
            : drawer.any("fixed", "fixed", "fixed", "fixed", "rdw", "bdw");
    rows = drawer.any(25, 100, 300, 1000);
    levels = random.nextBoolean();
    labelled = random.nextInt(3) == 0;
    controls = random.nextInt(4) == 0;
    boolean letters = random.nextInt(3) > 0;
    selector =
        new DrawnColumn(
            drawer.name("REC-TYPE", "REC-ID", "FORMAT", "CODE"),
            letters ? Form.TEXT : drawer.numberForm(),
            letters ? 1 : 2,
            row -> "");
    counter = new DrawnColumn(drawer.name("LINES"), drawer.numberForm(), 2, row -> "");
    summed = drawer.amount();
    int count = random.nextInt(3) == 0 ? random.nextInt(2, TYPES.size() + 1) : 1;
    boolean initials = random.nextBoolean();
    for (int type = 0; type < count; type++) {
      String code =
          !letters
              ? "" + (type + 1)
              : initials ? TYPES.get(type).substring(0, 1) : "" + (char) ('J' + type);
      types.add(new Type(title(TYPES.get(type)), code, drawer.columns(3, count == 1 ? 25 : 12)));
    }
    types.get(0).columns.add(random.nextInt(types.get(0).columns.size()), summed);
    (count == 1 ? types.get(0).columns : common).add(0, drawer.key());
    if (controls) {
      addControls(letters);
    } else if (count == 1
        && (framing.equals("rdw") || framing.equals("bdw"))
        && random.nextBoolean()) {
      lines.addAll(List.of(drawer.words(), drawer.amount()));
    } else if (random.nextBoolean()) {
      types.get(0).columns.add(DrawnColumn.filler(random.nextInt(1, 80)));
    }
    if (types.size() > 1) {
      common.add(controls ? 0 : random.nextInt(common.size() + 1), selector);
      types.forEach(type -> truths.add("when " + type.code + ":" + type.name));
    }
    truths.addAll(List.of("encoding " + page, "framing " + framing));
    if (framing.equals("fixed")) {
      truths.add("lrecl " + length());
    }
    Stream.concat(common.stream(), types.stream().flatMap(type -> type.columns.stream()))
        .forEach(column -> truths.addAll(column.truths()));
  }

  private String title(String meaning) {
    return drawer.isOpaque() ? drawer.name() : meaning + "-REC";
  }

  private void addControls(boolean letters) {
    boolean all = random.nextInt(3) == 0;
    DrawnColumn count =
        new DrawnColumn(
            drawer.name("COUNT", "CNT", "NUM-RECS"),
            drawer.numberForm(),
            9,
            row -> "" + (rows + (all ? 2 : 0)));
    DrawnColumn total =
        new DrawnColumn(
            drawer.name("TOTAL", "HASH"),
            drawer.numberForm(),
            17,
            2,
            true,
            row -> "" + sum,
            List.of());
    DrawnColumn source = new DrawnColumn(drawer.name("SOURCE"), Form.TEXT, 12, row -> "EXTRACT");
    Type header =
        new Type(
            title(drawer.any("HEADER", "HDR", "START")),
            letters ? "H" : "0",
            new ArrayList<>(
                List.of(
                    source, new DrawnColumn(drawer.name("CYCLE"), Form.ZONED, 4, row -> "17"))));
    Type trailer =
        new Type(
            title(drawer.any("TRAILER", "TRL", "END-OF")),
            letters ? "T" : "99",
            new ArrayList<>(List.of(count, total)));
    types.addAll(List.of(header, trailer));
    truths.addAll(
        List.of(
            "header " + header.name,
            "trailer " + trailer.name,
            "control-count " + count.name() + (all ? ":all" : ""),
            "control-total " + total.name() + "=" + summed.name()));
  }

  /** Each right option as its name, a space and its value. A rule has no field here. */
  Set<String> truths() {
    return truths;
  }

  /** The fields, where all records have the same ones. */
  List<DrawnColumn> plainColumns() {
    return types.size() == 1 && lines.isEmpty() ? types.get(0).columns : List.of();
  }

  private int room() {
    return types.stream().mapToInt(type -> DrawnColumn.length(type.columns)).max().orElseThrow();
  }

  int length() {
    return DrawnColumn.length(common)
        + room()
        + (lines.isEmpty() ? 0 : counter.length() + MOST_LINES * DrawnColumn.length(lines));
  }

  String copybook() {
    return copybook(types.get(0).columns);
  }

  private String copybook(List<DrawnColumn> firstType) {
    StringBuilder text = new StringBuilder();
    if (types.size() == 1) {
      text.append("01 MAIN-REC.\n").append(entries("05", firstType));
      if (!lines.isEmpty()) {
        text.append(counter.entry("05"))
            .append(
                "05 LINE-ITEM OCCURS 0 TO "
                    + MOST_LINES
                    + "\n DEPENDING ON "
                    + counter.name()
                    + ".\n")
            .append(entries("10", lines));
      }
      return text.toString().indent(7);
    }
    boolean ownLevels = levels && common.size() == 1;
    if (!ownLevels) {
      text.append("01 MAIN-REC.\n");
      common.forEach(
          column ->
              text.append(column.entry("05"))
                  .append(column.equals(selector) && labelled ? labels() : ""));
      text.append("05 BODY PIC X(" + Math.max(room(), DrawnColumn.length(firstType)) + ").\n");
    }
    for (Type type : types) {
      text.append(
              ownLevels
                  ? "01 " + type.name + ".\n" + selector.entry("10")
                  : "05 " + type.name + " REDEFINES BODY.\n")
          .append(entries("10", type.equals(types.get(0)) ? firstType : type.columns));
    }
    return text.toString().indent(7);
  }

  private String labels() {
    return types.stream()
        .map(
            type ->
                "88 IS-"
                    + type.name
                    + " VALUE "
                    + (selector.form() == Form.TEXT ? "'" + type.code + "'" : type.code)
                    + ".\n")
        .collect(Collectors.joining());
  }

  private static String entries(String level, List<DrawnColumn> columns) {
    return columns.stream().map(column -> column.entry(level)).collect(Collectors.joining());
  }

  /** Another version of the copybook: a field has moved, is gone, or is new. */
  String otherVersion(Random changes) {
    List<DrawnColumn> columns = new ArrayList<>(types.get(0).columns);
    int at = changes.nextInt(columns.size() - 2);
    switch (changes.nextInt(3)) {
      case 0 -> columns.add(changes.nextInt(at + 1, columns.size()), columns.remove(at));
      case 1 -> columns.add(DrawnColumn.filler(columns.remove(at).length()));
      default ->
          columns.add(
              at, new DrawnColumn("ADDED-FIELD", Form.TEXT, changes.nextInt(1, 9), row -> ""));
    }
    return copybook(columns);
  }

  /** An unrelated copybook of exactly this length. */
  static String decoy(Random random, int length) {
    ColumnDrawer drawer = new ColumnDrawer(random, random.nextInt(4) == 0, "");
    boolean allText = random.nextInt(4) == 0;
    List<DrawnColumn> columns = new ArrayList<>();
    int left = length;
    for (DrawnColumn drawn : drawer.columns(4, 40)) {
      DrawnColumn column =
          allText ? new DrawnColumn(drawn.name(), Form.TEXT, drawn.length(), row -> "") : drawn;
      if (column.length() < left) {
        columns.add(column);
        left -= column.length();
      }
    }
    columns.add(
        new DrawnColumn(
            columns.isEmpty() || random.nextBoolean() ? "THE-REST" : "FILLER",
            Form.TEXT,
            left,
            row -> ""));
    return ("01 OTHER-REC.\n" + entries("05", columns)).indent(7);
  }

  /** The file, as its framing has it. */
  byte[] bytes() {
    Charset charset = Charset.forName(page.equals("ascii") ? "US-ASCII" : "IBM" + page);
    int kinds = types.size() - (controls ? 2 : 0);
    List<byte[]> records = new ArrayList<>();
    sum = 0;
    for (int row = 0; row < rows; row++) {
      // Every type occurs, and the later ones seldom.
      int type = row / 2 < kinds ? row / 2 : (int) (kinds * Math.pow(random.nextDouble(), 2));
      records.add(record(types.get(type), row, charset));
    }
    if (controls) {
      records.add(0, record(types.get(kinds), 0, charset));
      records.add(record(types.get(kinds + 1), 0, charset));
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int first = 0; first < records.size(); first += 10) {
      ByteArrayOutputStream block = new ByteArrayOutputStream();
      records
          .subList(first, Math.min(records.size(), first + 10))
          .forEach(record -> block.writeBytes(framed(record, charset)));
      file.writeBytes(framing.equals("bdw") ? described(block.toByteArray()) : block.toByteArray());
    }
    return file.toByteArray();
  }

  private byte[] record(Type type, int row, Charset charset) {
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    for (DrawnColumn column : Stream.concat(common.stream(), type.columns.stream()).toList()) {
      String value = column.equals(selector) ? type.code : column.value().apply(row);
      sum += column.equals(summed) ? Long.parseLong(value) : 0;
      record.writeBytes(column.bytes(value, charset));
    }
    if (!lines.isEmpty()) {
      int count = random.nextInt(MOST_LINES + 1);
      record.writeBytes(counter.bytes("" + count, charset));
      for (int line = 0; line < count; line++) {
        lines.forEach(
            column -> record.writeBytes(column.bytes(column.value().apply(row), charset)));
      }
    }
    return record.toByteArray();
  }

  private byte[] framed(byte[] record, Charset charset) {
    if (framing.equals("fixed")) {
      return ByteBuffer.allocate(length())
          .put(record)
          .put(" ".repeat(length() - record.length).getBytes(charset))
          .array();
    }
    return framing.equals("lines")
        ? (new String(record, charset).stripTrailing() + "\n").getBytes(charset)
        : described(record);
  }

  private static byte[] described(byte[] bytes) {
    return ByteBuffer.allocate(bytes.length + 4).putInt(bytes.length + 4 << 16).put(bytes).array();
  }
}

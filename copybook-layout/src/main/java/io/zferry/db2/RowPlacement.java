package io.zferry.db2;

import io.zferry.db2.LoadCard.Comparison;
import io.zferry.db2.LoadCard.Entry;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Limits;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Places the fields of one INTO TABLE clause, with their null indicators. */
final class RowPlacement {
  /** How UNLOAD names the fields that only say whether another is null. */
  private static final String INDICATOR = "DSN_NULL_IND";

  private final LoadCard load;
  private final LoadCard.Into into;
  private final Map<String, Ddl.Column> columns;
  private final CodePage dataPage;
  private final TreeSet<Integer> statedOffsets = new TreeSet<>();
  private final Map<String, Field> placed = new HashMap<>();
  private final TreeMap<Integer, Field> byOffset = new TreeMap<>();
  private final List<Field> fields = new ArrayList<>();

  /** Where the first unpadded value starts. No later byte has a position of its own. */
  private int fixedEnd = Integer.MAX_VALUE;

  RowPlacement(LoadCard load, LoadCard.Into into, Ddl ddl, CodePage dataPage) {
    this.load = load;
    this.into = into;
    this.dataPage = dataPage;
    columns = ddl.columnsOf(into.name(), into.place());
    for (Entry entry : into.entries()) {
      Stream.of(entry.span(), entry.nullIf() == null ? null : entry.nullIf().span())
          .filter(Objects::nonNull)
          .forEach(span -> statedOffsets.add(span.offset()));
    }
    place();
  }

  private void place() {
    ColumnNames names = new ColumnNames();
    int next = 0;
    for (int i = 0; i < into.entries().size(); i++) {
      Entry entry = into.entries().get(i);
      int offset = entry.span() == null ? next : fixed(entry.span(), entry.name());
      boolean padded = isPadded(i);
      Integer following = padded ? statedOffsets.higher(offset) : null;
      String name = Ddl.columnName(entry.name().text(), columns);
      CodePage page =
          entry.kind().isGraphic() && load.scheme() == LoadCard.Scheme.UNICODE
              ? CodePage.UTF16
              : CodePage.IBM037;
      FieldSizer sizer = new FieldSizer(entry, columns.get(name), page);
      Name named =
          new Name(name, path(name), name.startsWith(INDICATOR) ? null : names.claim(name));
      Field field =
          entry.isExternalNumber()
              ? sizer.external(named, offset)
              : sizer
                  .value(following == null ? 0 : following - offset)
                  .field(named, offset, padded, load.floats(), null);
      requireFree(field, entry.name());
      if (field.end() > Limits.RECORD_LENGTH) {
        throw entry.name().error("a record has at most " + Limits.RECORD_LENGTH + " bytes");
      }
      fixedEnd = field.slides() ? Math.min(fixedEnd, offset) : fixedEnd;
      next = field.end();
      fields.add(field);
      placed.put(entry.name().text(), field);
    }
  }

  /** A varying value is unpadded where the next field starts at whatever byte follows it. */
  private boolean isPadded(int index) {
    LoadCard.Span span = into.entries().get(index).span();
    return index + 1 == into.entries().size()
        ? fixedEnd == Integer.MAX_VALUE
        : (span != null && span.length() > 0) || into.entries().get(index + 1).span() != null;
  }

  private void requireFree(Field field, SqlToken place) {
    Map.Entry<Integer, Field> before = byOffset.lowerEntry(field.end());
    if (before != null && before.getValue().end() > field.offset()) {
      throw place.error(place.text() + " overlaps " + before.getValue().name().cobol());
    }
    byOffset.put(field.offset(), field);
  }

  private int fixed(LoadCard.Span span, SqlToken place) {
    if (span.offset() >= fixedEnd) {
      throw place.error(
          "position " + (span.offset() + 1) + " follows a VARCHAR that is not padded");
    }
    return span.offset();
  }

  private String path(String name) {
    return into.name().table() + "." + name;
  }

  /** The fields and the indicators that follow them, by offset. */
  List<Item> items() {
    List<Field> items = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Comparison nullIf = into.entries().get(i).nullIf();
      Condition condition =
          nullIf == null ? null : condition(nullIf, field.name().cobol() + " NULL");
      if (condition != null
          && nullIf != null
          && nullIf.span() != null
          && condition.field().offset() >= field.end()) {
        // The record reaches at least to an indicator that follows its field.
        items.add(condition.field());
      }
      items.add(
          new Field(
              field.name(),
              field.offset(),
              field.length(),
              field.storage(),
              field.type(),
              field.picture(),
              condition));
    }
    items.sort(Comparator.comparingInt(Field::offset));
    testedRest(items).ifPresent(items::add);
    return List.copyOf(items);
  }

  /** The bytes past the last field that a condition tests, and that the record therefore has. */
  private Optional<Field> testedRest(List<Field> items) {
    int end = items.stream().mapToInt(Field::end).max().orElse(0);
    int tested =
        Stream.concat(
                when().stream(), items.stream().flatMap(field -> Stream.ofNullable(field.nullIf())))
            .mapToInt(condition -> condition.field().end())
            .max()
            .orElse(0);
    Name name = new Name("FILLER", path("FILLER"), null);
    return tested <= end
        ? Optional.empty()
        : Optional.of(
            new Field(name, end, tested - end, new Storage.Raw(), ColumnType.BYTES, "", null));
  }

  Optional<Condition> when() {
    return Optional.ofNullable(into.when()).map(when -> condition(when, "WHEN"));
  }

  private Condition condition(Comparison comparison, String label) {
    SqlToken subject = comparison.subject();
    LoadCard.Span span = comparison.span();
    if (span != null) {
      fixed(span, subject);
    } else {
      Field named = placed.get(subject.text());
      if (named == null || named.storage() instanceof Storage.Varying) {
        throw subject.error("there is no field " + subject.text() + " of a fixed length to test");
      }
      span = new LoadCard.Span(named.offset(), named.length());
    }
    String hex = hex(comparison.literal(), span.length());
    Name name = new Name("FILLER", path(label), null);
    Field tested =
        new Field(
            name,
            span.offset(),
            hex.length() / 2,
            new Storage.Raw(),
            ColumnType.BYTES,
            "indicator",
            null);
    return new Condition(tested, new Condition.IsBytes(hex));
  }

  /** LOAD pads a short constant with blanks, or one in hexadecimal with zeros. */
  private String hex(SqlToken literal, int length) {
    boolean text = literal.kind() == SqlToken.Kind.TEXT;
    if (text
        && (!dataPage.isEbcdic() || !dataPage.charset().newEncoder().canEncode(literal.text()))) {
      throw literal.error(
          "the bytes of '"
              + literal.text()
              + "' are ambiguous in "
              + dataPage.name()
              + " data. Write them in hexadecimal, such as X'6F'");
    }
    String hex =
        text
            ? HexFormat.of().formatHex(literal.text().getBytes(dataPage.charset()))
            : literal.text().toLowerCase(Locale.ROOT);
    int missing = length == 0 ? 0 : length - hex.length() / 2;
    if (missing < 0) {
      throw literal.error("the constant is longer than the " + length + " bytes that it tests");
    }
    return hex + (text ? "40" : "00").repeat(missing);
  }
}

package io.zferry.db2;

import io.zferry.db2.LoadCard.Entry;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Limits;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows are delimited. Its layout is that of an unload with no padding and with text
 * in UTF-8, which is what a reader makes of each row.
 */
final class DelimitedTable {
  /** UTF-8 needs no more bytes for a character of any page. */
  private static final int GROWTH = 3;

  /** The room for a value whose type has no length, such as a LOB. */
  private static final int MOST_TEXT = 32_766;

  private static final int SHORT_TEXT = 64;
  private static final int TO_THE_SECOND = 19;
  private static final int MICROSECOND_DIGITS = 6;

  private static final Set<SqlKind> TEXTS =
      Set.of(SqlKind.CHAR, SqlKind.VARCHAR, SqlKind.GRAPHIC, SqlKind.VARGRAPHIC);

  /** These would apply to the bytes that a reader makes, and not to those of the file. */
  private static final List<ReadOption<?>> BYTE_OPTIONS =
      List.of(
          ReadOption.BYTES,
          ReadOption.FLOATS,
          ReadOption.BYTE_ORDER,
          ReadOption.FIELD_ENCODING,
          ReadOption.DIALECT,
          ReadOption.NULL_IF,
          ReadOption.KEEP_RDW,
          ReadOption.LENGTH_FIELD);

  private final String table;
  private final ColumnNames names = new ColumnNames();
  private final List<DelimitedFormat.Column> values = new ArrayList<>();

  private DelimitedTable(Db2TableName name) {
    table = name.table();
  }

  /** The table's own columns, in their order. */
  static DelimitedTable of(Db2TableName name, Map<String, Ddl.Column> columns, SqlToken place) {
    if (columns.isEmpty() || columns.size() > Limits.COLUMNS) {
      throw place.error(
          Message.of(
              "%s needs from 1 to %d columns. Supply its CREATE TABLE with %s",
              name, Limits.COLUMNS, ReadOption.DDL));
    }
    DelimitedTable row = new DelimitedTable(name);
    columns.forEach(
        (column, type) ->
            row.add(
                column,
                new Entry(
                    place,
                    null,
                    "",
                    Objects.requireNonNullElse(type.kind(), SqlKind.VARCHAR),
                    List.of(),
                    false,
                    null),
                type));
    return row;
  }

  /** The fields that a LOAD statement lists, or the table's columns if it lists none. */
  static DelimitedTable of(LoadCard.Into into, Ddl ddl) {
    Map<String, Ddl.Column> columns = ddl.columnsOf(into.name(), into.place());
    if (into.when() != null || into.entries().stream().anyMatch(entry -> entry.nullIf() != null)) {
      throw into.place().error("WHEN and NULLIF cannot be used with FORMAT DELIMITED");
    } else if (into.entries().isEmpty()) {
      return of(into.name(), columns, into.place());
    }
    DelimitedTable row = new DelimitedTable(into.name());
    for (Entry entry : into.entries()) {
      String name = Ddl.columnName(entry.name().text(), columns);
      row.add(name, entry, columns.get(name));
    }
    return row;
  }

  private void add(String name, Entry entry, Ddl.@Nullable Column column) {
    int indicator = values.isEmpty() ? 0 : values.get(values.size() - 1).field().end();
    List<Integer> sizes = column != null && column.kind() != null ? column.sizes() : entry.sizes();
    SqlValue value = value(entry, column, sizes);
    if (!value.isPossible() || indicator + value.bytes() >= Limits.RECORD_LENGTH) {
      throw entry.name().error(name + " is too large for its type, or for a record");
    }
    Field isNull =
        new Field(
            new Name("FILLER", table + "." + name + " NULL", null),
            indicator,
            1,
            new Storage.Raw(),
            ColumnType.BYTES,
            "indicator",
            null);
    Condition nullIf =
        new Condition(
            isNull, new Condition.IsBytes(HexFormat.of().toHexDigits(DelimitedFormat.NULL)));
    Field field =
        value.field(
            new Name(name, table + "." + name, names.claim(name)),
            indicator + 1,
            false,
            Storage.FloatFormat.IEEE,
            nullIf);
    // The room of text is not its declared length.
    String picture =
        value.type().equals(ColumnType.TEXT)
            ? entry.kind() + (sizes.isEmpty() ? "" : "(" + sizes.get(0) + ")")
            : field.picture();
    // Binary strings may be written in hexadecimal.
    boolean hasLength = TEXTS.contains(entry.kind()) && !sizes.isEmpty();
    values.add(
        new DelimitedFormat.Column(
            new Field(
                field.name(),
                field.offset(),
                field.length(),
                field.storage(),
                field.type(),
                picture,
                nullIf),
            hasLength ? sizes.get(0) : 0,
            entry.kind() == SqlKind.DECFLOAT));
  }

  private static SqlValue value(Entry entry, Ddl.@Nullable Column column, List<Integer> sizes) {
    int room = sizes.isEmpty() ? MOST_TEXT : Math.min(GROWTH * sizes.get(0), MOST_TEXT);
    return switch (entry.kind()) {
      case SMALLINT -> plain(SqlKind.SMALLINT, Short.BYTES);
      case INTEGER -> plain(SqlKind.INTEGER, Integer.BYTES);
      case BIGINT -> plain(SqlKind.BIGINT, Long.BYTES);
      case FLOAT -> plain(SqlKind.FLOAT, Double.BYTES);
      case PACKED, ZONED -> {
        // The sizes of an EXTERNAL number are its length and its scale.
        List<Integer> precision =
            new FieldSizer(entry, column, CodePage.UTF8)
                .precision(entry.isExternalNumber() ? List.of() : entry.sizes());
        yield new SqlValue(
            SqlKind.PACKED,
            precision.get(0) / 2 + 1,
            precision.get(0),
            precision.get(1),
            CodePage.UTF8);
      }
      case DATE -> plain(SqlKind.DATE, "yyyy-mm-dd".length());
      case TIMESTAMP -> {
        int fraction =
            column == null || column.sizes().isEmpty() ? MICROSECOND_DIGITS : column.sizes().get(0);
        boolean isStated = column == null && !sizes.isEmpty();
        yield plain(
            SqlKind.TIMESTAMP,
            isStated ? sizes.get(0) : TO_THE_SECOND + (fraction == 0 ? 0 : 1 + fraction));
      }
      case TIME, DECFLOAT -> plain(SqlKind.CHAR, SHORT_TEXT);
      case CHAR, GRAPHIC ->
          plain(SqlKind.CHAR, sizes.isEmpty() ? GROWTH * (column == null ? 255 : 1) : room);
      case VARCHAR, VARGRAPHIC, BINARY, VARBINARY -> plain(SqlKind.VARCHAR, Short.BYTES + room);
    };
  }

  private static SqlValue plain(SqlKind kind, int bytes) {
    return new SqlValue(kind, bytes, 0, 0, CodePage.UTF8);
  }

  Layout layout() {
    return new Layout(
        ColumnNames.sanitize(table),
        values.stream().<Item>map(DelimitedFormat.Column::field).toList());
  }

  /** The options' delimiters, or else these. */
  DelimitedFormat format(
      ReadOptions options, String usualSeparator, String usualQuote, boolean usualComma) {
    for (ReadOption<?> option : BYTE_OPTIONS) {
      if (options.settings().stream().anyMatch(setting -> setting.name().equals(option.name()))) {
        throw ZferryException.setup(
            "%s does not apply to a delimited file. Its values are all text in one code page, and an empty one is NULL.",
            option);
      }
    }
    String separator = options.get(ReadOption.COLUMN_DELIMITER).orElse(usualSeparator);
    String quote = options.get(ReadOption.STRING_DELIMITER).orElse(usualQuote);
    boolean decimalComma = usualComma || options.has(ReadOption.DECIMAL_COMMA);

    String point = decimalComma ? "," : ".";
    if (separator.equals(quote)
        || separator.equals(point)
        || quote.equals(point)
        || !quote.matches("\\p{Punct}?")
        || separator.matches("[ \\d\\r\\n+-]")) {
      throw ZferryException.setup(
          "The column delimiter (%s), the string delimiter (%s) and the decimal point (%s) must be three different signs. Set them with %s, %s and %s.",
          separator,
          quote,
          point,
          ReadOption.COLUMN_DELIMITER,
          ReadOption.STRING_DELIMITER,
          ReadOption.DECIMAL_COMMA);
    }

    return new DelimitedFormat(separator, quote, decimalComma, List.copyOf(values));
  }
}

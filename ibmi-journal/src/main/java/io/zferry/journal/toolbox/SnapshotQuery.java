package io.zferry.journal.toolbox;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.jdbc.ValueWarnings;
import io.zferry.db2.SqlKind;
import io.zferry.db2.SqlValue;
import io.zferry.error.ZferryException;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.CodePage;
import io.zferry.warehouse.SqlNames;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's rows as the images that its journal would hold. No driver converts a value, so a
 * row decodes alike whichever way it came.
 */
record SnapshotQuery(QualifiedName file, TableLayout layout) {
  private static final Charset EBCDIC = CodePage.IBM037.charset();

  /**
   * A row that is being changed is waited for. Its last committed version might never be replayed.
   */
  String sql() {
    return layout.columns().stream()
        .map(SnapshotQuery::expression)
        .collect(
            Collectors.joining(
                ", ",
                "SELECT ",
                ", RRN(T) FROM "
                    + new SqlTable(file.library(), file.name()).sql()
                    + " T FOR READ ONLY WITH CS WAIT FOR OUTCOME"));
  }

  private static String expression(FileColumn column) {
    String name = "T." + SqlNames.quoted(column.name());
    if (column.type().equals("BOOLEAN")) {
      return "CASE WHEN " + name + " THEN 'F1' WHEN NOT " + name + " THEN 'F0' END";
    }
    return switch (column.value().kind()) {
      case CHAR, VARCHAR, BINARY, VARBINARY ->
          "CAST(" + name + " AS VARCHAR(" + column.length() + ") FOR BIT DATA)";
      case DATE -> "CHAR(" + name + ", ISO)";
      case TIME ->
          "CHAR(" + name + ", " + (column.format().startsWith("USA") ? "USA" : "ISO") + ")";
      case TIMESTAMP -> "CHAR(" + name + ")";
      case SMALLINT, INTEGER, BIGINT, PACKED, ZONED, FLOAT, DECFLOAT, GRAPHIC, VARGRAPHIC ->
          "HEX(" + name + ")";
    };
  }

  /** Writes the rows of the query's result, and returns their number. */
  long copy(ResultSet rows, OutputStream out) throws SQLException, IOException {
    List<SqlValue> values = layout.columns().stream().map(FileColumn::value).toList();
    List<String> names = layout.columns().stream().map(FileColumn::name).toList();
    int imageBytes = layout.imageBytes();
    byte[] row = new byte[layout.rowBytes()];
    long count = 0;
    for (; rows.next(); count++) {
      Arrays.fill(row, (byte) 0);
      ByteBuffer image = ByteBuffer.wrap(row);
      for (int i = 0; i < values.size(); i++) {
        int end = image.position() + values.get(i).bytes();
        byte[] bytes = bytes(rows, i, values.get(i).kind());
        row[imageBytes + i] = bytes == null ? TableLayout.NULL : TableLayout.PRESENT;
        if (bytes != null) {
          put(image, layout.columns().get(i), values.get(i), bytes);
        }
        image.position(end);
      }
      image.putLong(row.length - Long.BYTES, rows.getLong(values.size() + 1));
      ValueWarnings.require(rows.getWarnings(), SqlDialect.IBM_I, file.toString(), names);
      out.write(row);
    }
    return count;
  }

  private byte @Nullable [] bytes(ResultSet rows, int index, SqlKind kind) throws SQLException {
    if (kind.forBitData() == SqlKind.BINARY || kind.forBitData() == SqlKind.VARBINARY) {
      return rows.getBytes(index + 1);
    }
    String text = rows.getString(index + 1);
    if (text == null) {
      return null;
    }
    FileColumn column = layout.columns().get(index);
    return switch (kind) {
      case DATE ->
          DateTimeFormatter.ofPattern(column.dateForm(), Locale.ROOT)
              .format(LocalDate.parse(text))
              .getBytes(EBCDIC);
      case TIME -> text.replace(".", timeSeparator(column.format())).getBytes(EBCDIC);
      case TIMESTAMP -> text.getBytes(EBCDIC);
      default -> HexFormat.of().parseHex(text);
    };
  }

  private static String timeSeparator(String format) {
    if (format.startsWith("HMS")) {
      return format.length() > 3 ? format.substring(3) : ":";
    }
    return format.startsWith("JIS") ? ":" : ".";
  }

  private void put(ByteBuffer image, FileColumn column, SqlValue value, byte[] bytes) {
    boolean varying = value.kind().isVarying();
    if (varying ? bytes.length > value.bytes() - Short.BYTES : bytes.length != value.bytes()) {
      throw ZferryException.data(
          "%s returned %s bytes for %s, which is %s. If the table has just been altered, run again.",
          file, bytes.length, column.name(), value.declaration());
    }
    if (varying) {
      image.putShort((short) (bytes.length / (value.kind().isGraphic() ? 2 : 1)));
    }
    image.put(bytes);
  }
}

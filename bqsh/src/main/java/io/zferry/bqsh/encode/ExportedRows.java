package io.zferry.bqsh.encode;

import io.zferry.bqsh.data.Copybooks;
import io.zferry.encode.WritePlan;
import io.zferry.error.ZferryException;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.DecimalMark;
import io.zferry.options.WriteOptions;
import io.zferry.run.table.QueryValue;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The rules of {@code bq export}: columns match by position, extra decimal places are truncated,
 * and NULL and the end of a record past its layout are X'00'. The first row that does not fit stops
 * the export.
 */
public final class ExportedRows implements RowWriter {
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final int TERADATA_EPOCH = 19_000_000;
  private static final QueryValue ZERO = new QueryValue.Numeric("0");

  private final List<Field> fields = new ArrayList<>();
  private final Deque<List<Field>> nullsOfHeldRows = new ArrayDeque<>();
  private final EncodedRows rows;
  private final OutputStream out;
  private final byte[] record;

  /** With {@code fillers}, each FILLER takes a column too. */
  public ExportedRows(Copybooks.Described described, boolean fillers, int lrecl, OutputStream out) {
    this.out = out;
    record = new byte[lrecl];
    List<Item> items = new ArrayList<>();
    for (Field field : described.fields()) {
      Name name = field.name();
      String column = name.column() == null && fillers ? "FILLER" : name.column();
      Field plain =
          new Field(
              new Name(name.cobol(), name.path(), column),
              field.offset(),
              field.length(),
              field.storage(),
              field.type(),
              field.picture(),
              null);
      items.add(plain);
      if (column != null) {
        fields.add(plain);
      }
    }
    WriteOptions options =
        new WriteOptions(true, false, RoundingMode.DOWN, false, DecimalMark.POINT);
    rows =
        new EncodedRows(
            WritePlan.of(new Layout("EXPORT", items), described.options(), options), this::write);
  }

  @Override
  public void columns(List<String> names) {
    rows.columns(names);
  }

  @Override
  public void row(List<QueryValue> values) {
    List<Field> nulls = new ArrayList<>();
    List<QueryValue> stored = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Field field = fields.get(i);
      QueryValue value = values.get(i);
      if (value instanceof QueryValue.Items || value instanceof QueryValue.Members) {
        throw ZferryException.setup(
            "The column for " + field.name().path() + " is nested or repeated. Use qsam encode.");
      }
      if (value.equals(QueryValue.NULL)) {
        nulls.add(field);
      }
      stored.add(stored(field, value));
    }
    nullsOfHeldRows.add(nulls);
    rows.row(stored);
  }

  private static QueryValue stored(Field field, QueryValue value) {
    if (value.equals(QueryValue.NULL)) {
      // A binary field cannot store NULL. The bytes are cleared afterwards.
      return field.storage() instanceof Storage.Binary
              || field.storage() instanceof Storage.Floating
          ? ZERO
          : value;
    }
    if (value instanceof QueryValue.Text text
        && field.storage() instanceof Storage.Binary
        && field.name().cobol().matches(".*(DT|DATE)")
        && ISO_DATE.matcher(text.text()).matches()) {
      return new QueryValue.Numeric(
          Integer.toString(Integer.parseInt(text.text().replace("-", "")) - TERADATA_EPOCH));
    }
    return value;
  }

  private void write(byte[] data, int start, int length) throws IOException {
    System.arraycopy(data, start, record, 0, length);
    for (Field field : nullsOfHeldRows.remove()) {
      Arrays.fill(record, field.offset(), field.end(), (byte) 0);
    }
    out.write(record);
  }

  @Override
  public long finish() throws IOException {
    return rows.finish();
  }
}

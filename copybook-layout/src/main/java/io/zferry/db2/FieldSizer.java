package io.zferry.db2;

import io.zferry.db2.LoadCard.Entry;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out a field's size from its specification and its column. No size is ever guessed. */
record FieldSizer(Entry entry, Ddl.@Nullable Column column, CodePage page) {
  private static final int ROWID_BYTES = 40;
  private static final int REAL_BITS = 21;
  private static final int SHORT_DECFLOAT = 16;
  private static final int MOST_DIGITS = 31;
  private static final List<Integer> SQL_DEFAULT_DECIMAL = List.of(5, 0);

  /**
   * The value.
   *
   * @param gap the bytes up to the next stated position, or 0 where there is none
   */
  SqlValue value(int gap) {
    boolean bitData =
        column != null && (column.kind() == SqlKind.BINARY || column.kind() == SqlKind.VARBINARY);
    SqlKind kind = bitData ? entry.kind().forBitData() : entry.kind();
    SqlValue value =
        kind.isDecimal() ? decimal(kind) : new SqlValue(kind, bytes(kind, gap), 0, 0, page);
    if (!value.isPossible()) {
      throw error(
          value.declaration()
              + " cannot take "
              + value.bytes()
              + " bytes"
              + (column == null ? "" : ". Is the DDL that of the table as it was unloaded?"));
    }
    return value;
  }

  private int statedBytes() {
    return entry.span() == null ? 0 : entry.span().length();
  }

  /** A decimal's digits and scale, from the DDL or else as they are stated. */
  List<Integer> precision(List<Integer> stated) {
    List<Integer> sizes = stated;
    if (column != null && column.kind() == SqlKind.PACKED) {
      List<Integer> defined = column.sizes().isEmpty() ? SQL_DEFAULT_DECIMAL : column.sizes();
      defined = List.of(defined.get(0), defined.size() > 1 ? defined.get(1) : 0);
      if (sizes.size() == 2 && !sizes.equals(defined)) {
        throw error(
            "its precision and scale are " + sizes + " here, but " + defined + " in the DDL");
      }
      sizes = defined;
    }
    if (sizes.size() != 2) {
      throw error(
          Message.of(
              "the scale of this DECIMAL is unknown. Supply the table's CREATE TABLE or DCLGEN with %s, or write DECIMAL(precision,scale) here",
              ReadOption.DDL));
    }
    return sizes;
  }

  private SqlValue decimal(SqlKind kind) {
    List<Integer> sizes = precision(entry.sizes());
    int digits = sizes.get(0);
    int bytes = kind == SqlKind.PACKED ? digits / 2 + 1 : digits;
    return new SqlValue(
        kind, statedBytes() > 0 ? statedBytes() : bytes, digits, sizes.get(1), page);
  }

  private int bytes(SqlKind kind, int gap) {
    int unit = kind.isGraphic() ? 2 : 1;
    int own = entry.sizes().isEmpty() ? 0 : entry.sizes().get(0);
    if (kind.isVarying()) {
      return statedBytes() > 0 ? statedBytes() : gap > 0 ? gap : Short.BYTES + unit * room(own);
    }
    int implied =
        switch (kind) {
          case SMALLINT -> Short.BYTES;
          case INTEGER -> Integer.BYTES;
          case BIGINT -> Long.BYTES;
          case FLOAT -> floatBytes(own);
          case DECFLOAT -> decimalFloatBytes(own);
          default -> unit * own;
        };
    if (statedBytes() > 0 && implied > 0 && implied != statedBytes()) {
      throw error("its position spans " + statedBytes() + " bytes, but its type takes " + implied);
    }
    int stated = Math.max(statedBytes(), implied);
    return stated > 0 ? stated : usualBytes(kind, unit);
  }

  private int decimalFloatBytes(int own) {
    if (own == 0 && statedBytes() > 0) {
      return statedBytes();
    }
    int digits =
        own == 0 && column != null && !column.sizes().isEmpty() ? column.sizes().get(0) : own;
    return digits == SHORT_DECFLOAT ? Long.BYTES : 2 * Long.BYTES;
  }

  /** The field of a number that is written as characters. Its first size is its length. */
  Field external(Name name, int offset) {
    List<Integer> sizes = entry.sizes();
    int bytes = statedBytes() > 0 ? statedBytes() : sizes.isEmpty() ? 0 : sizes.get(0);
    if (bytes == 0 || !sizes.isEmpty() && sizes.get(0) != bytes) {
      throw error(
          "an EXTERNAL number needs one length: as POSITION(start:end), or as EXTERNAL(length)");
    }
    String picture = entry.type() + " EXTERNAL(" + bytes + ")";
    if (entry.kind() == SqlKind.DECFLOAT) {
      return new Field(name, offset, bytes, new Storage.Text(page), ColumnType.TEXT, picture, null);
    } else if (entry.kind() == SqlKind.FLOAT) {
      return new Field(
          name,
          offset,
          bytes,
          new Storage.FloatText("", 0, false, page),
          ColumnType.DOUBLE,
          picture,
          null);
    } else if (!entry.kind().isDecimal()) {
      return new Field(
          name,
          offset,
          bytes,
          new Storage.External(ColumnType.LONG_DIGITS + 1, 0, false, page),
          ColumnType.INTEGER,
          picture,
          null);
    }
    boolean statesScale = sizes.size() == 2;
    List<Integer> own =
        statesScale && (column == null || column.kind() != SqlKind.PACKED)
            ? List.of(Math.min(bytes, MOST_DIGITS), sizes.get(1))
            : List.of();
    List<Integer> precision = precision(own);
    SqlValue value =
        new SqlValue(SqlKind.ZONED, precision.get(0), precision.get(0), precision.get(1), page);
    if (!value.isPossible() || statesScale && sizes.get(1) != value.scale()) {
      throw error("its scale does not fit its length, or is not that of the DDL");
    }
    return new Field(
        name,
        offset,
        bytes,
        new Storage.External(value.digits(), value.scale(), statesScale, page),
        value.type(),
        picture,
        null);
  }

  /** A bare FLOAT has the bytes of its span. */
  private int floatBytes(int bits) {
    if (entry.type().equals("REAL") || (bits > 0 && bits <= REAL_BITS)) {
      return Float.BYTES;
    }
    return bits == 0 && statedBytes() > 0 ? statedBytes() : Double.BYTES;
  }

  private int usualBytes(SqlKind kind, int unit) {
    int fraction = column == null || column.sizes().isEmpty() ? 6 : column.sizes().get(0);
    return switch (entry.type()) {
      case "DATE" -> "yyyy-mm-dd".length();
      case "TIME" -> "hh.mm.ss".length();
      default ->
          kind == SqlKind.TIMESTAMP
              ? "yyyy-mm-dd-hh.mm.ss".length() + (fraction == 0 ? 0 : 1 + fraction)
              : unit * room(0);
    };
  }

  private int room(int own) {
    if (own > 0 || entry.type().equals("ROWID")) {
      return own > 0 ? own : ROWID_BYTES;
    }
    if (column == null || column.sizes().isEmpty() || entry.kind() == SqlKind.TIME) {
      throw error(
          Message.of(
              "its maximum length is unknown. Supply the table's CREATE TABLE or DCLGEN with %s, or write %s(length) here",
              ReadOption.DDL, entry.type()));
    }
    return column.sizes().get(0);
  }

  private ZferryException error(String problem) {
    return error(Message.plain(problem));
  }

  private ZferryException error(Message problem) {
    return entry.name().error(Message.of("%s: %s", entry.name().text(), problem));
  }
}

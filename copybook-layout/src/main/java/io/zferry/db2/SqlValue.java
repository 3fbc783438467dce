package io.zferry.db2;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.DatePattern;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.overrides.DatePatterns;
import io.zferry.schema.ColumnType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one Db2 column lies in a row.
 *
 * @param bytes all that it takes at most, with any count in front
 * @param digits the precision of a decimal
 * @param page the page of its characters
 */
public record SqlValue(SqlKind kind, int bytes, int digits, int scale, CodePage page) {
  private static final int DATE_BYTES = 10;
  private static final int TO_THE_SECOND = 19;
  private static final int TO_THE_MICROSECOND = 26;

  /** IBM i reads a two-digit year as 1940 to 2039. */
  private static final int FIRST_YEAR = 1940;

  /** Whether a value of its kind can have so many bytes. */
  public boolean isPossible() {
    return switch (kind) {
      case SMALLINT -> bytes == Short.BYTES;
      case INTEGER -> bytes == Integer.BYTES;
      case BIGINT -> bytes == Long.BYTES;
      case FLOAT -> bytes == Float.BYTES || bytes == Double.BYTES;
      case DECFLOAT -> bytes == Long.BYTES || bytes == 2 * Long.BYTES;
      case PACKED, ZONED ->
          bytes == (kind == SqlKind.PACKED ? digits / 2 + 1 : digits)
              && digits >= Math.max(1, scale)
              && digits <= ColumnType.MAX_PRECISION;
      case CHAR, BINARY, DATE, TIME, TIMESTAMP -> bytes > 0;
      case VARCHAR, VARBINARY -> bytes >= Short.BYTES;
      case GRAPHIC, VARGRAPHIC -> bytes > 0 && bytes % 2 == 0;
    };
  }

  /**
   * The field at an offset.
   *
   * @param padded whether a varying value always takes its whole room
   */
  public Field field(
      Name name,
      int offset,
      boolean padded,
      Storage.FloatFormat floats,
      @Nullable Condition nullIf) {
    Storage value = storage(floats);
    Storage storage = kind.isVarying() ? new Storage.Varying(value, padded) : value;
    return new Field(name, offset, bytes, storage, type(), declaration(), nullIf);
  }

  private Storage storage(Storage.FloatFormat floats) {
    Storage text = new Storage.Text(page);
    return switch (kind) {
      case SMALLINT, INTEGER, BIGINT -> new Storage.Binary(scale, true);
      case PACKED -> new Storage.Packed(digits, scale, true, page);
      case ZONED -> new Storage.Zoned(digits, scale, Storage.Sign.TRAILING, false, page);
      case FLOAT -> new Storage.Floating(floats);
      case DECFLOAT -> new Storage.DecimalFloat();
      case CHAR, VARCHAR, TIME -> text;
      case GRAPHIC, VARGRAPHIC -> page.equals(CodePage.UTF16) ? text : new Storage.Graphic(page);
      case BINARY, VARBINARY -> new Storage.Raw();
      case DATE, TIMESTAMP ->
          isInstant()
              ? new Storage.Temporal(
                  text, pattern("yyyy-MM-dd-HH.mm.ss.SSSSSS".substring(0, bytes)))
              : text;
    };
  }

  /** Text keeps what a column of microseconds cannot: finer fractions, zones and local forms. */
  private boolean isInstant() {
    return kind == SqlKind.DATE
        ? bytes == DATE_BYTES
        : bytes == TO_THE_SECOND || (bytes > TO_THE_SECOND + 1 && bytes <= TO_THE_MICROSECOND);
  }

  /** The pattern of one of Db2's forms, spelt as java.time spells it. */
  public static DatePattern pattern(String form) {
    return DatePatterns.parse(
        form,
        form.contains("HH"),
        // A database has checked its dates, so the year 0024 is what it says.
        Optional.of(form.contains("yyyy") || form.contains("uuuu") ? 1 : FIRST_YEAR),
        problem -> ZferryException.setup("%s", problem));
  }

  ColumnType type() {
    return switch (kind) {
      // On IBM i, a binary field of a DDS file may have decimals.
      case SMALLINT, INTEGER, BIGINT ->
          scale == 0
              ? ColumnType.INTEGER
              : ColumnType.decimal(bytes == Long.BYTES ? 19 : 5 * bytes / 2, scale);
      case PACKED, ZONED ->
          scale == 0 && digits <= ColumnType.LONG_DIGITS
              ? ColumnType.INTEGER
              : ColumnType.decimal(digits, scale);
      case FLOAT -> ColumnType.DOUBLE;
      case CHAR, VARCHAR, GRAPHIC, VARGRAPHIC, TIME, DECFLOAT -> ColumnType.TEXT;
      case BINARY, VARBINARY -> ColumnType.BYTES;
      case DATE -> isInstant() ? ColumnType.DATE : ColumnType.TEXT;
      case TIMESTAMP -> isInstant() ? ColumnType.TIMESTAMP : ColumnType.TEXT;
    };
  }

  /** The type as SQL writes it. */
  public String declaration() {
    int length = (bytes - (kind.isVarying() ? Short.BYTES : 0)) / (kind.isGraphic() ? 2 : 1);
    return switch (kind) {
      case PACKED -> "DECIMAL(" + digits + "," + scale + ")";
      case ZONED -> "DECIMAL(" + digits + "," + scale + ") ZONED";
      case FLOAT -> bytes == Float.BYTES ? "REAL" : "DOUBLE";
      case DECFLOAT -> bytes == Long.BYTES ? "DECFLOAT(16)" : "DECFLOAT(34)";
      case CHAR, VARCHAR, GRAPHIC, VARGRAPHIC, BINARY, VARBINARY -> kind + "(" + length + ")";
      case SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP -> kind.name();
    };
  }
}

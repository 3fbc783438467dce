package io.zferry.journal.landing;

import io.zferry.database.jdbc.BitData;
import io.zferry.db2.SqlKind;
import io.zferry.db2.SqlValue;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column as QSYS2.SYSCOLUMNS2 describes it.
 *
 * @param length its digits, characters or bytes; for a timestamp, the digits of its fraction
 * @param format a date's or time's format and separator, such as {@code MDY/}, or empty
 */
public record FileColumn(String name, String type, int length, int scale, int ccsid, String format)
    implements Serializable {
  private static final int NO_CONVERSION = 65_535;
  private static final int TIME_BYTES = 8;
  private static final int TO_THE_SECOND = 19;

  /** How it lies in a row's image, where dates and times are text. */
  public SqlValue value() {
    return switch (type) {
      // The length of a binary field with decimals, as DDS has them, counts its digits.
      case "SMALLINT" -> plain(SqlKind.SMALLINT, Short.BYTES);
      case "INTEGER" -> plain(SqlKind.INTEGER, Integer.BYTES);
      case "BIGINT" -> plain(SqlKind.BIGINT, Long.BYTES);
      case "FLOAT" -> plain(SqlKind.FLOAT, length);
      case "DECIMAL" -> plain(SqlKind.PACKED, length / 2 + 1);
      case "NUMERIC" -> plain(SqlKind.ZONED, length);
      case "BOOLEAN" -> new SqlValue(SqlKind.ZONED, 1, 1, 0, CodePage.IBM037);
      case "CHAR" -> text(SqlKind.CHAR, length);
      case "VARCHAR" -> text(SqlKind.VARCHAR, Short.BYTES + length);
      case "GRAPHIC" -> text(SqlKind.GRAPHIC, 2 * length);
      case "VARG" -> text(SqlKind.VARGRAPHIC, Short.BYTES + 2 * length);
      case "BINARY" -> plain(SqlKind.BINARY, length);
      case "VARBIN" -> plain(SqlKind.VARBINARY, Short.BYTES + length);
      case "DATE" -> plain(SqlKind.DATE, dateForm().length());
      case "TIME" -> plain(SqlKind.TIME, TIME_BYTES);
      case "TIMESTMP" -> plain(SqlKind.TIMESTAMP, TO_THE_SECOND + (length == 0 ? 0 : 1 + length));
      default -> throw unreadable();
    };
  }

  private SqlValue plain(SqlKind kind, int bytes) {
    SqlValue value = new SqlValue(kind, bytes, length, scale, CodePage.IBM037);
    if (!value.isPossible()) {
      throw unreadable();
    }
    return value;
  }

  private ZferryException unreadable() {
    return ZferryException.setup(
        "the column "
            + name
            + " is "
            + type
            + "("
            + length
            + "), which cannot be read from a journal");
  }

  private SqlValue text(SqlKind kind, int bytes) {
    if (ccsid == NO_CONVERSION && !kind.isGraphic()) {
      return plain(kind.forBitData(), bytes);
    }
    return new SqlValue(kind, bytes, 0, 0, page(ccsid));
  }

  /** The JDK knows a double-byte page only as a part of its mixed one. */
  public static CodePage page(int ccsid) {
    int known =
        switch (ccsid) {
          case 13_488 -> 1200;
          case 300, 4396, 5026 -> 930;
          case 5035 -> 939;
          case 834 -> 933;
          case 837 -> 935;
          case 835 -> 937;
          default -> ccsid;
        };
    return CodePage.of(Integer.toString(known));
  }

  /** A date's form, spelt as java.time spells it. */
  public String dateForm() {
    String separator = format.length() > 3 ? format.substring(3) : "/";
    return switch (format.substring(0, Math.min(3, format.length()))) {
      case "USA" -> "MM/dd/yyyy";
      case "EUR" -> "dd.MM.yyyy";
      case "MDY" -> String.join(separator, "MM", "dd", "yy");
      case "DMY" -> String.join(separator, "dd", "MM", "yy");
      case "YMD" -> String.join(separator, "yy", "MM", "dd");
      case "JUL" -> String.join(separator, "yy", "DDD");
      default -> "yyyy-MM-dd";
    };
  }

  /** Whether it is of a character type, and has no code page. */
  public boolean isUntagged() {
    return ccsid == NO_CONVERSION && (type.equals("CHAR") || type.equals("VARCHAR"));
  }

  /** The page of the text that a binary column holds, if the user has named one. */
  public Optional<CodePage> textPage(BitData bitData) {
    return value().kind().isBinary() ? bitData.page(name, isUntagged()) : Optional.empty();
  }

  /** Its field in a record that has its null indicator too. */
  public Field field(String column, int offset, @Nullable Condition nullIf, BitData bitData) {
    Name named = new Name(name, name, column);
    SqlValue stored = value();
    SqlKind text = stored.kind().isVarying() ? SqlKind.VARCHAR : SqlKind.CHAR;
    SqlValue value =
        textPage(bitData)
            .map(page -> new SqlValue(text, stored.bytes(), 0, 0, page))
            .orElse(stored);
    if (value.kind() != SqlKind.DATE) {
      return value.field(named, offset, true, Storage.FloatFormat.IEEE, nullIf);
    }
    Storage date =
        new Storage.Temporal(new Storage.Text(value.page()), SqlValue.pattern(dateForm()));
    return new Field(named, offset, value.bytes(), date, ColumnType.DATE, "DATE", nullIf);
  }
}

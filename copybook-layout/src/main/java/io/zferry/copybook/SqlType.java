package io.zferry.copybook;

import io.zferry.layout.CodePage;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A USAGE SQL TYPE IS clause, as Db2's precompiler expands it.
 *
 * @param skipped the first two bytes of a LOB's four-byte length, which are zero
 */
record SqlType(String text, int skipped, Elementary shape) {
  private static final Pattern FORM =
      Pattern.compile("(?:XML AS )?([A-Z-]+(?: [A-Z]+)*?) ?(?:\\( ?(\\d{1,9}) ?([KMG]?) ?\\))?");
  private static final int ROWID_BYTES = 40;
  private static final int LONGEST = 32_767;

  static SqlType of(String text, Function<String, SourceError> error) {
    Matcher form = FORM.matcher(text);
    String kind = form.matches() ? form.group(1) : "";
    if (kind.equals("ROWID")) {
      return varying(text, 0, new Storage.Raw(), ROWID_BYTES);
    }
    if (kind.matches("(BLOB|CLOB|DBCLOB)-LOCATOR|RESULT-SET-LOCATOR( VARYING)?")) {
      return new SqlType(
          text, 0, new Elementary(Integer.BYTES, new Storage.Binary(0, true), ColumnType.INTEGER));
    }
    if (kind.isEmpty() || form.group(2) == null) {
      throw error.apply(unknown(text));
    }
    long size =
        Long.parseLong(form.group(2))
            << (form.group(3).isEmpty() ? 0 : 10 + 10 * "KMG".indexOf(form.group(3)));
    if (size < 1 || size > LONGEST) {
      throw error.apply(
          "SQL TYPE IS "
              + text
              + " must have a length from 1 to "
              + LONGEST
              + " to be part of a record");
    }
    int length = (int) size;
    return switch (kind) {
      case "BINARY" ->
          new SqlType(text, 0, new Elementary(length, new Storage.Raw(), ColumnType.BYTES));
      case "VARBINARY", "BINARY VARYING" -> varying(text, 0, new Storage.Raw(), length);
      case "BLOB", "BINARY LARGE OBJECT" -> varying(text, Short.BYTES, new Storage.Raw(), length);
      case "CLOB", "CHAR LARGE OBJECT", "CHARACTER LARGE OBJECT" ->
          varying(text, Short.BYTES, new Storage.Text(CodePage.IBM037), length);
      case "DBCLOB" -> varying(text, Short.BYTES, new Storage.Graphic(CodePage.IBM037), 2 * length);
      default -> throw error.apply(unknown(text));
    };
  }

  private static String unknown(String text) {
    return "SQL TYPE IS "
        + text
        + " is not supported. Use ROWID, BINARY(n), VARBINARY(n), BLOB(n), CLOB(n), DBCLOB(n) or a locator";
  }

  private static SqlType varying(String text, int skipped, Storage value, int bytes) {
    ColumnType type = value instanceof Storage.Raw ? ColumnType.BYTES : ColumnType.TEXT;
    return new SqlType(
        text, skipped, new Elementary(Short.BYTES + bytes, new Storage.Varying(value), type));
  }
}

package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.layout.Storage.TextRule;
import io.zferry.options.Dialect;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Gives a layout the flat columns, types and nulls of a version of the Mainframe Connector. */
final class DialectColumns {
  private static final Pattern COUNTED_NINES = Pattern.compile("9\\(\\d+\\)");
  private static final Pattern DATE_NAME = Pattern.compile(".*(DT|DATE)");
  private static final String NO_DATE = "0000000000";
  private static final int LEAST_BYTES = 1000;

  private final Dialect dialect;
  private final ReadOptions options;

  private DialectColumns(Dialect dialect, ReadOptions options) {
    this.dialect = dialect;
    this.options = options;
  }

  static Layout apply(Layout layout, Dialect dialect, ReadOptions options) {
    DialectColumns policy = new DialectColumns(dialect, options);
    List<Item> fields = new ArrayList<>();
    for (Item item : layout.walk().toList()) {
      if (item instanceof Field field) {
        fields.add(
            cobolName(field).startsWith("FILLER")
                ? Items.withColumn(field, null)
                : policy.typed(field));
      } else if (!(item instanceof Group)) {
        throw ZferryException.setup(
            "%s is in an OCCURS or REDEFINES, and the dialect %s has flat columns only. Use qsam decode, or read it with no dialect.",
            Items.fields(item).findFirst().map(field -> field.name().path()).orElse(layout.name()),
            dialect);
      }
    }
    return new Layout(layout.name(), Columns.distinct(fields, new ColumnNames()));
  }

  private Field typed(Field field) {
    Storage storage = field.storage();
    ColumnType type = field.type();
    if (storage instanceof Storage.Text text) {
      return dialect.isOpenSource() ? openSourceText(field, text) : successorText(field, text);
    }
    if (storage instanceof Storage.Packed packed && type.equals(ColumnType.INTEGER)) {
      return Items.withStorage(
          field, storage, ColumnType.decimal(packed.digits() - packed.scale(), 0));
    }
    if (storage instanceof Storage.Zoned zoned) {
      if (dialect.isOpenSource() && COUNTED_NINES.matcher(field.picture()).matches()) {
        return Items.withStorage(field, new Storage.Text(zoned.page()), ColumnType.TEXT);
      }
      if (type.kind() == ColumnType.Kind.WIDE_DECIMAL) {
        // BigQuery goes by the declared precision, and this one makes it BIGNUMERIC.
        return Items.withStorage(
            field, storage, ColumnType.decimal(ColumnType.MAX_PRECISION, type.scale()));
      }
    }
    boolean editedInteger =
        storage instanceof Storage.Edited
            && type.kind() == ColumnType.Kind.DECIMAL
            && type.scale() == 0;
    return editedInteger ? Items.withStorage(field, storage, ColumnType.INTEGER) : field;
  }

  private Field openSourceText(Field field, Storage.Text text) {
    boolean localized = isLocalized(field);
    if (!localized && field.length() >= LEAST_BYTES) {
      return Items.withStorage(field, new Storage.Raw(), ColumnType.BYTES);
    }
    CodePage page =
        localized
            ? options
                .get(ReadOption.PIC_T_ENCODING)
                .orElseThrow(
                    () ->
                        ZferryException.setup(
                            "%s is PIC T, which needs its code page. Set %s.",
                            field.name().path(), ReadOption.PIC_T_ENCODING))
            : text.page();
    TextRule rule =
        localized || dialect == Dialect.OPEN_SOURCE ? TextRule.BLANK_IS_NULL : TextRule.PLAIN;
    Field typed = Items.withStorage(field, new Storage.Text(page, rule), ColumnType.TEXT);
    return field.length() == NO_DATE.length()
            && field.nullIf() == null
            && DATE_NAME.matcher(cobolName(field)).matches()
        ? Items.moved(
            typed,
            field.name(),
            field.offset(),
            new Condition(field, new Condition.IsText(NO_DATE)))
        : typed;
  }

  private static Field successorText(Field field, Storage.Text text) {
    if (isLocalized(field)) {
      throw ZferryException.setup(
          "%s is PIC T, which needs %s.",
          field.name().path(), ReadOption.DIALECT.with("open-source"));
    }
    return cobolName(field).matches(".*[-_]BT")
        ? Items.withStorage(field, new Storage.Raw(), ColumnType.BYTES)
        : Items.withStorage(
            field, new Storage.Text(text.page(), TextRule.ENDS_AT_LOW_VALUE), ColumnType.TEXT);
  }

  private static boolean isLocalized(Field field) {
    return field.picture().regionMatches(true, 0, "T", 0, 1);
  }

  private static String cobolName(Field field) {
    return field.name().cobol().toUpperCase(Locale.ROOT);
  }
}

package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.Constant;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** Applies the reading options to a layout, whichever front end made it. */
public final class LayoutOverrides {
  private LayoutOverrides() {}

  /** {@code declared} has code page 037 and hexadecimal floats wherever its source does not say. */
  public static DatasetLayout apply(Layout declared, ReadOptions given) {
    ReadOptions options = FieldPatterns.expand(declared, given);
    Layout encoded =
        FieldOptions.withUnpaddedVarchars(
            ColumnRenaming.apply(Encodings.apply(declared, options), options), options);
    // Conditions test fields as they are stored, so all are resolved before any field changes.
    ItemIndex index = new ItemIndex(encoded);
    Edits edits = new Edits();
    OverlayRules.collect(index, options, edits);
    new FieldOptions(index, options, edits).collect();
    Layout whole = edits.apply(encoded);
    Columns.checkDistinct(
        whole,
        options.all(ReadOption.STRIP_PREFIX).isEmpty()
            ? Message.of("%s", ReadOption.RENAME)
            : Message.of("%s or %s", ReadOption.STRIP_PREFIX, ReadOption.RENAME));
    checkIndicators(whole.items());

    ControlRecords controls = new ControlRecords(whole, options);
    FieldMasks.checkPicked(controls.data());
    FieldMasks.checkSharedBytes(controls.data());
    DatasetLayout data = RecordTypes.split(controls.data(), options);
    List<Layout> tables = data.tables().stream().map(table -> finish(table, options)).toList();
    return new DatasetLayout(
        declared.length(),
        tables,
        data.routes(),
        data.carries(),
        controls.header(),
        controls.trailer(),
        controls.checks(tables));
  }

  /** A field is known to be NULL before the VARCHARs from it onwards have been measured. */
  private static void checkIndicators(List<Item> items) {
    int slidingEnd = Integer.MAX_VALUE;
    for (int i = items.size() - 1; i >= 0; i--) {
      if (items.get(i) instanceof Field field) {
        slidingEnd = field.slides() ? field.end() : slidingEnd;
        if (field.nullIf() != null && field.nullIf().field().offset() >= slidingEnd) {
          throw ZferryException.setup(
              "the null indicator of %s comes after a VARCHAR that is not padded. Unload with padding, or with the indicators in front",
              field.name().path());
        }
      }
      checkIndicators(items.get(i).items());
    }
  }

  private static Layout finish(Layout table, ReadOptions options) {
    List<Item> items =
        new ArrayList<>(
            Labels.add(
                options
                    .get(ReadOption.DIALECT)
                    .map(dialect -> DialectColumns.apply(table, dialect, options))
                    .orElse(table)
                    .items(),
                options));
    for (Constant constant : options.all(ReadOption.CONSTANT)) {
      ColumnType type = constant.date() == null ? ColumnType.TEXT : ColumnType.DATE;
      items.add(source(constant.name(), new Storage.Fixed(constant.text(), constant.date()), type));
    }
    options
        .get(ReadOption.FILE_COLUMN)
        .ifPresent(name -> items.add(source(name, new Storage.SourceFile(), ColumnType.TEXT)));
    options
        .get(ReadOption.OFFSET_COLUMN)
        .ifPresent(name -> items.add(source(name, new Storage.SourceOffset(), ColumnType.INTEGER)));
    Layout finished = new Layout(table.name(), items);
    if (finished.schema().columns().isEmpty()) {
      throw ZferryException.setup("%s has no columns left", table.name());
    }
    Columns.checkDistinct(
        finished,
        Message.of(
            "%s, %s, %s or %s",
            ReadOption.LABELS,
            ReadOption.CONSTANT,
            ReadOption.FILE_COLUMN,
            ReadOption.OFFSET_COLUMN));
    return finished;
  }

  private static Field source(String name, Storage storage, ColumnType type) {
    return new Field(
        new Name(name, name, ColumnNames.sanitize(name)), 0, 0, storage, type, "", null);
  }
}

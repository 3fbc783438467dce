package io.zferry.journal.apply;

import io.zferry.database.jdbc.BitData;
import io.zferry.frontend.LayoutParser;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * The front end for IBM i tables. It lays out a row's image, which is followed by one null
 * indicator for each column.
 *
 * @param reservedNames column names that the table's own columns must not take
 */
record ColumnListParser(List<String> reservedNames, BitData bitData)
    implements LayoutParser<TableLayout> {
  @Override
  public boolean accepts(TableLayout table) {
    return !table.columns().isEmpty();
  }

  @Override
  public Layout parse(TableLayout table, ReadOptions options) {
    ColumnNames names = new ColumnNames();
    reservedNames.forEach(names::claim);
    Condition.Match isNull = new Condition.IsBytes(HexFormat.of().toHexDigits(TableLayout.NULL));
    List<Item> fields = new ArrayList<>();
    int indicators = table.imageBytes();
    int offset = 0;
    for (FileColumn column : table.columns()) {
      Field indicator =
          new Field(
              new Name("FILLER", "FILLER", null),
              indicators + fields.size(),
              1,
              new Storage.Raw(),
              ColumnType.BYTES,
              "",
              null);
      Field field =
          column.field(
              names.claim(column.name()), offset, new Condition(indicator, isNull), bitData);
      fields.add(field.withMask(table.masks().of(column.name())));
      offset += column.value().bytes();
    }
    return new Layout("row", fields);
  }
}

package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.error.Reason;
import io.zferry.layout.Field;
import java.util.List;

/**
 * A field with a null indicator, which must say NULL only where the value is.
 *
 * @param clears whether the indicator of a value is set to X'00', as Db2 sets it
 */
record NullableWriter(
    Field field, FieldWriter value, BlankWriter blank, ConditionSetter isNull, boolean clears)
    implements ItemWriter {
  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    Column values = columns.get(0);
    RowOffsets nulls = places.where(values::isNull);
    RowOffsets present = places.where(row -> !values.isNull(row));
    blank.write(columns, nulls, pass);
    value.write(columns, present, pass);
    if (clears && pass == WritePass.WRITE) {
      present.forEach(row -> isNull.clear(present, row));
    }
    places.buffer.completeLater(
        () -> {
          nulls.forEach(row -> isNull.raise(nulls, row));
          value.write(columns, nulls.where(row -> !isNull.holds(nulls, row)), pass);
        });
    places.buffer.checkLater(
        () ->
            present.where(row -> isNull.holds(present, row)).forEach(row -> refuse(present, row)));
    return places;
  }

  private void refuse(RowOffsets places, int row) {
    places.refuse(
        row,
        field.name(),
        field.picture(),
        () ->
            Reason.of(
                "it has a value, but would read back as NULL because %s.",
                isNull.spell(places, row)));
  }
}

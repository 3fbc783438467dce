package io.zferry.layout;

import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An elementary item. FILLER is a field with no column; slack bytes are gaps between offsets.
 *
 * @param picture the declaration for messages and descriptions, such as {@code S9(7)V99 COMP-3}
 */
public record Field(
    Name name,
    int offset,
    int length,
    Storage storage,
    ColumnType type,
    String picture,
    @Nullable Condition nullIf,
    Mask mask)
    implements Item {
  public Field(
      Name name,
      int offset,
      int length,
      Storage storage,
      ColumnType type,
      String picture,
      @Nullable Condition nullIf) {
    this(name, offset, length, storage, type, picture, nullIf, Mask.NONE);
  }

  public Field withMask(Mask other) {
    return new Field(name, offset, length, storage, type, picture, nullIf, other);
  }

  @Override
  public List<Item> items() {
    return List.of();
  }

  @Override
  public List<ColumnSpec> columns() {
    String column = name.column();
    return column == null
        ? List.of()
        : List.of(new ColumnSpec(column, type, name.describe(picture)));
  }
}

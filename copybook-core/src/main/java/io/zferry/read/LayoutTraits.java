package io.zferry.read;

import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import java.util.List;
import java.util.stream.Stream;

/** Questions about the shape of a dataset's records. */
public final class LayoutTraits {
  private LayoutTraits() {}

  private static Stream<Item> items(DatasetLayout layout) {
    return layout.tables().stream().flatMap(Layout::walk);
  }

  /** The fields that have bytes in the data records. */
  static List<Field> fields(DatasetLayout layout) {
    return items(layout)
        .filter(Field.class::isInstance)
        .map(Field.class::cast)
        .filter(field -> field.offset() >= 0 && field.length() > 0)
        .toList();
  }

  /** Whether most bytes are no value of this storage. */
  static boolean isValidated(Storage storage) {
    return storage instanceof Storage.Packed
        || storage instanceof Storage.Zoned
        || storage instanceof Storage.Edited
        || storage instanceof Storage.Temporal;
  }

  /** Whether any field holds bytes that are not characters. */
  public static boolean hasBinary(DatasetLayout layout) {
    return items(layout).anyMatch(item -> item instanceof Field field && isBinary(field.storage()));
  }

  private static boolean isBinary(Storage storage) {
    return storage instanceof Storage.Temporal temporal
        ? isBinary(temporal.digits())
        : storage instanceof Storage.Packed
            || storage instanceof Storage.Varying
            || storage instanceof Storage.Raw
            || storage instanceof Storage.DecimalFloat
            || takesAnyBytes(storage);
  }

  static boolean takesAnyBytes(Storage storage) {
    return storage instanceof Storage.Binary || storage instanceof Storage.Floating;
  }

  /** Whether a record's own content says how long it is. */
  static boolean varies(DatasetLayout layout) {
    return items(layout)
        .anyMatch(
            item ->
                item.slides()
                    || item instanceof Overlays set
                        && !set.rules().isEmpty()
                        && set.items().stream().anyMatch(overlay -> overlay.end() < set.end()));
  }

  /** Whether most of a record is single-byte text or digits in the dataset's own code page. */
  static boolean isMostlyText(DatasetLayout layout, CodePage page) {
    long balance =
        items(layout)
            .mapToLong(
                item ->
                    item instanceof Field field && field.name().column() != null
                        ? (isCharacters(field.storage(), page) ? 1L : -1L) * field.length()
                        : 0)
            .sum();
    return balance > 0;
  }

  /** The character fields that every record has at the same offsets. */
  static List<Field> leadingText(List<Item> items, CodePage page) {
    return items.stream()
        .flatMap(LayoutTraits::members)
        .takeWhile(item -> item.walk().noneMatch(Item::slides))
        .filter(Field.class::isInstance)
        .map(Field.class::cast)
        .filter(
            field ->
                field.offset() >= 0
                    && field.name().column() != null
                    && isCharacters(field.storage(), page))
        .toList();
  }

  private static Stream<Item> members(Item item) {
    return item instanceof Group
        ? item.items().stream().flatMap(LayoutTraits::members)
        : Stream.of(item);
  }

  private static boolean isCharacters(Storage storage, CodePage page) {
    return storage instanceof Storage.Text text && text.page().equals(page)
        || storage instanceof Storage.Zoned zoned && zoned.page().equals(page)
        || storage instanceof Storage.Edited edited && edited.page().equals(page);
  }
}

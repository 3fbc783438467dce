package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.Condition;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.Optional;
import java.util.stream.Stream;

/** Nothing in a native binary number shows its byte order, and only EBCDIC implies one. */
public final class ByteOrderCheck {
  private ByteOrderCheck() {}

  public static void requireKnown(DatasetLayout layout, ReadOptions options) {
    if (options.get(ReadOption.BYTE_ORDER).isPresent() || options.encoding().isEbcdic()) {
      return;
    }
    boolean ieee = options.get(ReadOption.FLOATS).equals(Optional.of(Storage.FloatFormat.IEEE));
    layout
        .layouts()
        .flatMap(Layout::walk)
        .flatMap(ByteOrderCheck::fieldsRead)
        .filter(field -> isNative(field.storage(), ieee))
        .findFirst()
        .ifPresent(
            field -> {
              throw ZferryException.setup(
                  "%s is %s, and the data is not EBCDIC, so its byte order is not known. Set %s for data from x86 or Arm, or %s for data from IBM Z or Power.",
                  field.name().path(),
                  field.picture(),
                  ReadOption.BYTE_ORDER.with("little"),
                  ReadOption.BYTE_ORDER.with("big"));
            });
  }

  private static Stream<Field> fieldsRead(Item item) {
    if (item instanceof Overlays set) {
      return Rule.conditionsOf(set.rules()).map(Condition::field);
    }
    if (item instanceof Table table) {
      return Stream.ofNullable(table.counter());
    }
    return item instanceof Field field && field.name().column() != null
        ? Stream.of(field)
        : Stream.empty();
  }

  private static boolean isNative(Storage storage, boolean ieee) {
    return storage instanceof Storage.Temporal temporal
        ? isNative(temporal.digits(), ieee)
        : storage instanceof Storage.Binary binary && binary.usage() == Storage.BinaryUsage.NATIVE
            || storage instanceof Storage.Floating && ieee;
  }
}

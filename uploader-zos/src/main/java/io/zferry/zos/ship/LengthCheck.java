package io.zferry.zos.ship;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.host.HostDataset;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Refuses a copybook that cannot describe the dataset, before anything is shipped. It refuses only
 * what is certain. The pipeline measures each record.
 */
public final class LengthCheck {
  private static final int SAMPLE = 1000;
  private static final int RDW = 4;

  private final HostDataset dataset;
  private final DatasetLayout layout;
  private final ReadOptions options;

  public LengthCheck(HostDataset dataset, DatasetLayout layout, ReadOptions options) {
    this.dataset = dataset;
    this.layout = layout;
    this.options = options;
  }

  /** A short record may lack only text or FILLER. */
  public void refuseShortRecords() {
    if (layout.delimited() != null || !dataset.isFixed() && !dataset.isPlainVariable()) {
      return;
    }
    int room = dataset.lrecl() - (dataset.isFixed() || options.has(ReadOption.KEEP_RDW) ? 0 : RDW);
    inAll(layout.tables().stream().map(table -> cutOff(table.items(), room)).toList())
        .ifPresent(
            field -> {
              throw refusal(
                  "There is no room for " + field.name().cobol() + ", " + field.picture() + ".");
            });
  }

  /** Past the layout, fixed records hold only spaces or X'00'. A few that do not are rejects. */
  public void refuseSurplus(ByteBuffer firstPart) {
    if (options.get(ReadOption.FRAMING).orElseThrow() != Framing.FIXED
        || layout.delimited() != null
        || options.has(ReadOption.IGNORE_SURPLUS)) {
      return;
    }
    int lrecl = dataset.lrecl();
    byte space = options.encoding().space()[0];
    int first = layout.header().records();
    int end = Math.min(SAMPLE, firstPart.limit() / lrecl - layout.trailer().records());
    long surplus =
        IntStream.range(first, end)
            .filter(
                record ->
                    IntStream.range(record * lrecl + layout.length(), (record + 1) * lrecl)
                        .anyMatch(at -> firstPart.get(at) != space && firstPart.get(at) != 0))
            .count();
    if (surplus > 0 && surplus * 2 > end - first) {
      throw refusal(
          surplus
              + " of the first "
              + (end - first)
              + " records have data past the copybook's end. IGNORE-SURPLUS would drop it.");
    }
  }

  private ZferryException refusal(String reason) {
    return ZferryException.setup(
        "The copybook describes "
            + layout.length()
            + " bytes, but "
            + dataset.dd()
            + " has RECFM="
            + dataset.recfm()
            + " and LRECL="
            + dataset.lrecl()
            + ". "
            + reason
            + " Is this the right copybook? Nothing was shipped.");
  }

  /** A field that every record needs and that ends past the room. */
  private static Optional<Field> cutOff(List<Item> items, int room) {
    for (Item item : items) {
      Optional<Field> found = cutOff(item, room);
      // What follows a table that depends on a count slides forward.
      if (found.isPresent() || item.walk().anyMatch(Item::slides)) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static Optional<Field> cutOff(Item item, int room) {
    if (item instanceof Field field) {
      boolean text =
          field.slides()
              || field.storage() instanceof Storage.Text
              || field.storage() instanceof Storage.Graphic;
      return Optional.of(field)
          .filter(cut -> cut.length() > 0 && cut.end() > room && !text && !cut.columns().isEmpty());
    }
    if (item instanceof Table table) {
      return table.counter() == null
          ? cutOff(table.items(), room - (table.max() - 1) * table.stride())
          : Optional.empty();
    }
    return item instanceof Group
        ? cutOff(item.items(), room)
        : inAll(item.items().stream().map(overlay -> cutOff(overlay, room)).toList());
  }

  private static Optional<Field> inAll(List<Optional<Field>> choices) {
    return choices.stream().allMatch(Optional::isPresent)
        ? choices.stream().findFirst().flatMap(first -> first)
        : Optional.empty();
  }
}

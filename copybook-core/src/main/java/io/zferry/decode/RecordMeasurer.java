package io.zferry.decode;

import static java.util.Objects.requireNonNull;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out a record's length from its own counts and type, where no descriptor gives it. */
public final class RecordMeasurer implements Framer.Lengths {
  private final int longest;
  private final RecordCursor walk;
  private final Router router;
  private final List<CompiledLayout> tables;
  private final @Nullable CompiledLayout header;
  private final @Nullable CompiledLayout trailer;

  public RecordMeasurer(DatasetLayout layout, CodePage page) {
    longest = layout.length();
    walk = new RecordCursor(page);
    router = new Router(layout.routes(), page);
    Function<Layout, CompiledLayout> compile =
        each ->
            new CompiledLayout(
                withoutCarriedKeys(each), page, true, source -> (data, columns) -> {});
    tables = layout.tables().stream().map(compile).toList();
    header = Optional.ofNullable(layout.header().layout()).map(compile).orElse(null);
    trailer = Optional.ofNullable(layout.trailer().layout()).map(compile).orElse(null);
  }

  /** Records are measured where they lie, with no keys in front of them. */
  private static Layout withoutCarriedKeys(Layout layout) {
    return new Layout(
        layout.name(), layout.items().stream().filter(item -> item.offset() >= 0).toList());
  }

  @Override
  public int longest() {
    return longest;
  }

  @Override
  public int of(byte[] data, int start, int available, long offset) throws FramingException {
    if (trailer != null
        && available <= longest
        && place(trailer, data, start) == null
        && walk.layoutEnd == start + available) {
      return available;
    }
    int table = router.route(data, start, longest);
    boolean isHeader = header != null && offset == 0;
    if (table == Router.NO_TABLE && !isHeader) {
      Reject unrouted = router.reject(0, offset);
      throw unknown(offset, unrouted.field(), unrouted.reason());
    }
    DecodeError fault = place(isHeader ? requireNonNull(header) : tables.get(table), data, start);
    if (fault != null) {
      throw unknown(offset, fault.item(), fault.reason().get());
    }
    return Math.max(1, walk.layoutEnd - start);
  }

  private @Nullable DecodeError place(CompiledLayout program, byte[] data, int start) {
    program.clear();
    walk.begin(data, start, longest);
    program.root().enter(walk, 0, start);
    return program.placingFault();
  }

  private static FramingException unknown(long offset, String field, Reason reason) {
    String format = "%s: %s The file has no record descriptors, so the rest of it cannot be read.";
    return new FramingException(
        offset,
        Message.of(format, field, reason.message()),
        Message.of(format, field, reason.problem()));
  }
}

package io.zferry.encode;

import io.zferry.layout.DatasetLayout;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Puts a dataset's header and trailer around its framed records. Where the header has figures that
 * are not known yet, the records wait in a temporary file. Closing leaves the stream open.
 */
public final class ControlledOutput implements Closeable {
  private final WritePlan plan;
  private final OutputStream out;
  private final OutputStream records;
  private final @Nullable FileChannel waiting;

  public ControlledOutput(WritePlan plan, OutputStream out, @Nullable WrittenTotals known)
      throws IOException {
    this.plan = plan;
    this.out = out;
    if (known == null && plan.dataset().checks().stream().anyMatch(DatasetLayout.Check::inHeader)) {
      waiting =
          FileChannel.open(
              Files.createTempFile("zferry", ".records"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      records = Channels.newOutputStream(waiting);
    } else {
      waiting = null;
      records = out;
      out.write(ControlRecord.header(plan, known == null ? WrittenTotals.NONE : known));
    }
  }

  /** Where the data records go. */
  public OutputStream records() {
    return records;
  }

  public void finish(WrittenTotals totals) throws IOException {
    if (waiting != null) {
      out.write(ControlRecord.header(plan, totals));
      Channels.newInputStream(waiting.position(0)).transferTo(out);
    }
    out.write(ControlRecord.trailer(plan, totals));
  }

  @Override
  public void close() throws IOException {
    if (waiting != null) {
      waiting.close();
    }
  }
}

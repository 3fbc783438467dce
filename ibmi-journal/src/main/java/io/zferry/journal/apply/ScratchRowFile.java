package io.zferry.journal.apply;

import io.zferry.decode.RecordDecoder;
import io.zferry.decode.RecordRules;
import io.zferry.decode.Reject;
import io.zferry.format.FileFormat;
import io.zferry.layout.CodePage;
import io.zferry.layout.Layout;
import io.zferry.warehouse.FlatFile;
import io.zferry.warehouse.FlatFileWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** Decodes records into a scratch file. A listener hears of each that does not decode. */
final class ScratchRowFile implements Closeable {
  private static final int BATCH_BYTES = 1 << 19;
  private static final byte[] NO_KEYS = new byte[0];

  private final RecordDecoder decoder;
  private final IOConsumer<Reject> rejected;
  private final FlatFileWriter writer;

  ScratchRowFile(
      String stem, FileFormat format, Layout layout, int recordBytes, IOConsumer<Reject> rejected)
      throws IOException {
    this.rejected = rejected;
    decoder =
        new RecordDecoder(
            layout, new RecordRules(CodePage.IBM037, recordBytes, true, true, false), "");
    writer = new FlatFileWriter(stem, format, layout.schema());
  }

  /**
   * A reject gets the entry's sequence number as its record, and the record number as its offset.
   */
  void add(byte[] record, long sequence, long recordNumber) throws IOException {
    decoder.add(NO_KEYS, record, 0, record.length, sequence, recordNumber);
    if (decoder.bytes() >= BATCH_BYTES) {
      flush();
    }
  }

  /** The listener may add records. */
  private void flush() throws IOException {
    while (decoder.size() > 0) {
      List<Reject> rejects = new ArrayList<>();
      writer.write(decoder.decode(rejects::add));
      for (Reject reject : rejects) {
        rejected.accept(reject);
      }
    }
  }

  /** Its rows are whole once it is closed. */
  FlatFile finish() throws IOException {
    flush();
    return writer.file();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}

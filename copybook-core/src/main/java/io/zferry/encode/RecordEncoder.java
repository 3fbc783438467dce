package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.batch.Words;
import io.zferry.convert.Converter;
import io.zferry.convert.Converters;
import io.zferry.error.Reason;
import io.zferry.options.Framing;
import io.zferry.overrides.LengthField;
import io.zferry.read.ControlSums;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.text.CellText;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns batches of rows into records, for one thread. It works out where each record's tables and
 * overlays lie, and runs each codec once over the whole batch.
 */
public final class RecordEncoder {
  private static final int MOST_BYTES = 1 << 24;

  /** Takes the rows that give no record. */
  public interface Rejects {
    void reject(RowReject reject) throws IOException;
  }

  private final WritePlan plan;
  private final ColumnType source;
  private final Converter converter;
  private final ItemWriter writer;
  private final int layoutLength;
  private final int layoutReach;
  private final byte space;
  private final @Nullable StatedLength stated;
  private byte[] data = new byte[0];
  private ControlSums sums;
  private long written;

  /** Matches the source's columns with the layout's fields, or says why they do not match. */
  public RecordEncoder(WritePlan plan, TableSchema source) {
    this.plan = plan;
    this.source = ColumnType.struct(source.columns());
    converter = Converters.of(source, plan.layout().schema(), plan.options());
    writer = new Writers(plan).sequence(plan.layout().items());
    layoutLength = plan.layout().length();
    layoutReach = Writers.reach(plan.layout().items());
    space = plan.page().space()[0];
    LengthField length = plan.lengthField();
    stated = length == null ? null : new StatedLength(length, space);
    sums = new ControlSums(plan.dataset());
  }

  /**
   * Hands on a record or a reject for each row.
   *
   * @param earlierRows how many rows came before this batch, for the numbers of its rejects
   */
  public void encode(StructColumn batch, long earlierRows, RecordSink records, Rejects rejects)
      throws IOException {
    int most =
        Math.max(
            1,
            MOST_BYTES
                / Math.max(1, plan.fixed() ? Math.max(plan.lrecl(), layoutLength) : layoutLength));
    for (int first = 0; first < batch.size(); first += most) {
      int count = Math.min(most, batch.size() - first);
      StructColumn rows =
          count == batch.size()
              ? batch
              : batch.select(IntStream.range(first, first + count).toArray(), count);
      RecordBuffer buffer = new RecordBuffer(count, !plan.fixed());
      StructColumn converted = (StructColumn) converter.convert(rows, buffer);
      write(converted.fields(), buffer);
      deliver(buffer, records);
      addToTotals(converted, buffer);
      for (int row = 0; buffer.hasFaults() && row < count; row++) {
        RecordBuffer.Fault fault = buffer.faultAt(row);
        if (fault != null) {
          rejects.reject(
              new RowReject(
                  earlierRows + first + row + 1,
                  fault.field(),
                  fault.picture(),
                  fault.reason(),
                  CellText.of(source, rows, row)));
        }
      }
    }
  }

  private void addToTotals(StructColumn rows, RecordBuffer buffer) {
    written += rows.size() - buffer.faultCount();
    if (!buffer.hasFaults()) {
      sums.add(0, rows);
    } else if (!plan.dataset().checks().isEmpty()) {
      int[] kept =
          IntStream.range(0, rows.size()).filter(row -> buffer.faultAt(row) == null).toArray();
      sums.add(0, rows.select(kept, kept.length));
    }
  }

  /** The totals of the records that were handed on since the last call. */
  public WrittenTotals takeTotals() {
    WrittenTotals totals = new WrittenTotals(written, sums.sums());
    sums = new ControlSums(plan.dataset());
    written = 0;
    return totals;
  }

  private void write(List<Column> columns, RecordBuffer buffer) {
    int count = buffer.starts.length;
    int[] unused = new int[count];
    if (!plan.fixed()) {
      writer.measure(columns, unused);
    }
    // What follows a short table slides down, and this keeps its base above zero.
    int end = layoutLength;
    for (int row = 0; row < count; row++) {
      buffer.starts[row] = end;
      end += plan.fixed() ? Math.max(plan.lrecl(), layoutLength) : layoutLength - unused[row];
    }
    if (end + Words.SLACK > data.length) {
      data = new byte[Math.max(end + Words.SLACK, data.length * 3 / 2)];
    }
    Arrays.fill(data, layoutLength, end, space);
    buffer.data = data;
    writer.write(columns, RowOffsets.of(buffer), WritePass.WRITE).reach(layoutReach);
    buffer.finish();
    buffer.closeGaps(end, space);
  }

  private void deliver(RecordBuffer buffer, RecordSink records) throws IOException {
    int count = buffer.starts.length;
    if (plan.fixed()
        && plan.lrecl() >= layoutLength
        && plan.framing() != Framing.LINES
        && !buffer.hasFaults()) {
      records.records(data, layoutLength, plan.lrecl(), count);
      return;
    }
    for (int row = 0; row < count; row++) {
      int start = buffer.starts[row];
      int length = plan.fixed() ? plan.lrecl() : Math.max(0, buffer.ends[row] - start);
      Reason fault = buffer.faultAt(row) == null ? deliver(start, length, records) : null;
      if (fault != null) {
        buffer.refuse(row, "", "", fault);
      }
    }
  }

  /** Hands on one record, or returns why it cannot be framed. */
  private @Nullable Reason deliver(int start, int length, RecordSink records) throws IOException {
    Reason fault = stated == null ? null : stated.fit(data, start, length);
    fault = fault != null ? fault : framingFault(start, stated == null ? length : stated.length());
    if (fault == null && stated == null) {
      records.record(data, start, length);
    } else if (fault == null && stated != null) {
      records.record(stated.data(), stated.start(), stated.length());
    }
    return fault;
  }

  private @Nullable Reason framingFault(int start, int length) {
    if (!plan.fixed() && length + WritePlan.DESCRIPTOR > plan.lrecl()) {
      return Reason.of(
          "its record has %s bytes, which with an RDW is more than the LRECL of %s.",
          length, plan.lrecl());
    }
    for (int at = start + length; plan.fixed() && at < start + layoutLength; at++) {
      if (data[at] != space) {
        return Reason.of("its record has data past the LRECL of %s.", plan.lrecl());
      }
    }
    return plan.framing() == Framing.LINES
            && RecordOutput.holdsLineEnd(data, start, length, space == 0x40)
        ? Reason.of("its record holds a line end, so it cannot be written as a line.")
        : null;
  }

  /** Refuses columns that do not match the layout, before there are any rows. */
  public static void check(WritePlan plan, TableSchema source) {
    Converters.of(source, plan.layout().schema(), plan.options());
  }
}

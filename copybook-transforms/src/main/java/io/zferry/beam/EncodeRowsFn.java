package io.zferry.beam;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.StructColumn;
import io.zferry.encode.RecordEncoder;
import io.zferry.encode.RecordOutput;
import io.zferry.encode.RowReject;
import io.zferry.encode.WritePlan;
import io.zferry.encode.WrittenTotals;
import io.zferry.error.ZferryException;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.BadRecordRouter;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows where they are made, so that only runs of framed records, each with its totals, go
 * through the shuffle.
 */
final class EncodeRowsFn extends DoFn<Row, KV<byte[], WrittenTotals>> {
  static final TupleTag<KV<byte[], WrittenTotals>> RECORDS = new TupleTag<>("records");
  private static final long serialVersionUID = 1L;

  private final WritePlan plan;
  private final int batchRows;
  private final Schema schema;
  private final @Nullable Coder<Row> rejectCoder;
  private transient @Nullable Batch batch;

  private record Batch(
      List<Row> rows, BeamValue row, ColumnBuilder columns, RecordEncoder encoder) {}

  /** With no coder for rejected rows, the first one fails the pipeline. */
  EncodeRowsFn(WritePlan plan, Schema schema, @Nullable Coder<Row> rejectCoder) {
    this.plan = plan;
    batchRows = plan.batchRows();
    this.schema = schema;
    this.rejectCoder = rejectCoder;
  }

  @Setup
  public void prepare() {
    BeamValue row = BeamValue.of(schema);
    batch =
        new Batch(
            new ArrayList<>(),
            row,
            new ColumnBuilder(row.type()),
            new RecordEncoder(plan, new TableSchema(row.type().fields())));
  }

  @ProcessElement
  public void add(@Element Row row, MultiOutputReceiver out) throws IOException {
    Batch held = requireNonNull(batch);
    held.rows.add(row);
    held.row.add(row, held.columns);
    if (held.rows.size() == batchRows) {
      out.get(RECORDS).output(encode(held, out.get(BadRecordRouter.BAD_RECORD_TAG)::output));
    }
  }

  @FinishBundle
  public void finish(FinishBundleContext out) throws IOException {
    Batch held = requireNonNull(batch);
    GlobalWindow window = GlobalWindow.INSTANCE;
    if (!held.rows.isEmpty()) {
      out.output(
          encode(
              held,
              bad ->
                  out.output(BadRecordRouter.BAD_RECORD_TAG, bad, window.maxTimestamp(), window)),
          window.maxTimestamp(),
          window);
    }
  }

  private KV<byte[], WrittenTotals> encode(Batch held, Consumer<BadRecord> rejects)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RecordOutput records = new RecordOutput(plan, bytes)) {
      held.encoder.encode(
          (StructColumn) held.columns.build(),
          0,
          records,
          reject -> rejects.accept(bad(held.rows.get((int) reject.row() - 1), reject)));
    }
    held.rows.clear();
    return KV.of(bytes.toByteArray(), held.encoder.takeTotals());
  }

  private BadRecord bad(Row row, RowReject reject) throws IOException {
    if (rejectCoder == null) {
      throw ZferryException.data("a row does not fit the copybook: %s", reject.fault());
    }
    return BadRecord.builder()
        .setRecord(
            BadRecord.Record.builder()
                .setHumanReadableJsonRecord(reject.values())
                .setEncodedRecord(CoderUtils.encodeToByteArray(rejectCoder, row))
                .setCoder(rejectCoder.getClass().getName())
                .build())
        .setFailure(BadRecord.Failure.builder().setDescription(reject.fault().text()).build())
        .build();
  }
}

package io.zferry.beam.portable;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.providers.ErrorHandling;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ProcessFunction;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Turns rejects into rows with the two columns that Beam's own transforms give their errors. */
final class RejectRows extends PTransform<PCollection<BadRecord>, PCollection<Row>> {
  private static final long serialVersionUID = 1L;

  private final Schema schema;
  private final @Nullable Coder<Row> rowCoder;

  private RejectRows(Schema schema, @Nullable Coder<Row> rowCoder) {
    this.schema = schema;
    this.rowCoder = rowCoder;
  }

  /** For records, of which {@code failed_row} has the bytes. */
  static RejectRows ofRecords() {
    return new RejectRows(ErrorHandling.errorSchemaBytes(), null);
  }

  /** For the rows of this collection. */
  static RejectRows of(PCollection<Row> rows) {
    return new RejectRows(ErrorHandling.errorSchema(rows.getSchema()), rows.getCoder());
  }

  /** Has {@code transform} send its rejects here, and returns them. */
  PCollection<Row> collect(Pipeline pipeline, Consumer<ErrorHandler<BadRecord, ?>> transform) {
    ErrorHandler.BadRecordErrorHandler<PCollection<Row>> handler =
        pipeline.registerBadRecordErrorHandler(this);
    try (handler) {
      transform.accept(handler);
    }
    return requireNonNull(handler.getOutput());
  }

  @Override
  public PCollection<Row> expand(PCollection<BadRecord> rejects) {
    return rejects
        .apply(
            MapElements.into(TypeDescriptors.rows())
                .via((ProcessFunction<BadRecord, Row>) this::row))
        .setRowSchema(schema);
  }

  private Row row(BadRecord reject) throws CoderException {
    byte[] bytes = requireNonNull(reject.getRecord().getEncodedRecord());
    return Row.withSchema(schema)
        .withFieldValue(
            "failed_row",
            rowCoder == null ? bytes : CoderUtils.decodeFromByteArray(rowCoder, bytes))
        .withFieldValue("error_message", reject.getFailure().getDescription())
        .build();
  }
}

package com.example;

import io.zferry.beam.MainframeIO;
import io.zferry.options.ReadOption;
import java.util.Arrays;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** Appends the example's shipped orders to a BigQuery table. */
public final class ShippedOrders {
  private ShippedOrders() {}

  /** Takes the dataset, its copybook and PROJECT:DATASET.TABLE, and then Beam's options. */
  public static void main(String[] args) {
    String[] options = Arrays.copyOfRange(args, 3, args.length);
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(options).create());
    read(pipeline, args[0], args[1]).apply(write(args[2]));
    pipeline.run().waitUntilFinish();
  }

  static PCollection<Row> read(Pipeline pipeline, String data, String copybook) {
    return pipeline
        .apply(
            MainframeIO.read()
                .from(data)
                .withCopybook(copybook)
                .withOption(ReadOption.NAMES, "lower")
                .withOption(ReadOption.DATE, "ORDERED-ON=yyyyMMdd"))
        // Your own joins, look-ups and calculations go here.
        .apply(Filter.by(order -> "S".equals(order.getString("order_status"))));
  }

  /** A load job writes every row or none. The table's schema comes from the rows. */
  static BigQueryIO.Write<Row> write(String table) {
    return BigQueryIO.<Row>write()
        .to(table)
        .useBeamSchema()
        .withMethod(BigQueryIO.Write.Method.FILE_LOADS)
        .withWriteDisposition(BigQueryIO.Write.WriteDisposition.WRITE_APPEND);
  }
}

package io.zferry.beam;

import io.zferry.encode.RecordEncoder;
import io.zferry.encode.WritePlan;
import io.zferry.encode.WrittenTotals;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RejectLimit;
import io.zferry.options.WriteOptions;
import io.zferry.read.InputFiles;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.WriteFilesResult;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.BadRecordRouter;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The transform of {@link MainframeIO#write()}. Each setting gives a new one. A collection has no
 * order, so neither have the records.
 */
public final class WriteDataset extends PTransform<PCollection<Row>, WriteFilesResult<Void>> {
  private static final long serialVersionUID = 1L;

  private @Nullable String path;
  private @Nullable String copybook;
  private @Nullable String optionsFile;
  private ReadOptions reading = ReadOptions.DEFAULTS;
  private WriteOptions writing = WriteOptions.DEFAULTS;
  private final List<Assignment> controlValues = new ArrayList<>();
  private int shards = 1;
  private transient @Nullable ErrorHandler<BadRecord, ?> handler;

  WriteDataset() {}

  private WriteDataset with(Consumer<WriteDataset> change) {
    WriteDataset copy = new WriteDataset();
    copy.path = path;
    copy.copybook = copybook;
    copy.optionsFile = optionsFile;
    copy.reading = reading;
    copy.writing = writing;
    copy.controlValues.addAll(controlValues);
    copy.shards = shards;
    copy.handler = handler;
    change.accept(copy);
    return copy;
  }

  /** The dataset's file. */
  public WriteDataset to(String file) {
    return with(copy -> copy.path = file);
  }

  public WriteDataset withCopybook(String file) {
    return with(copy -> copy.copybook = file);
  }

  /** A YAML file of reading options. Those given by {@link #withOption} come after it. */
  public WriteDataset withOptionsFile(String file) {
    return with(copy -> copy.optionsFile = file);
  }

  /**
   * Adds a reading option, such as the RECFM or the code page, that the records will be read with.
   */
  public WriteDataset withOption(ReadOption<?> option, String value) {
    return with(copy -> copy.reading = reading.with(option, value));
  }

  public WriteDataset withWriteOptions(WriteOptions options) {
    return with(copy -> copy.writing = options);
  }

  /** Gives a value to a field of the header or trailer. */
  public WriteDataset withControlValue(String field, String value) {
    return with(copy -> copy.controlValues.add(new Assignment(field, value)));
  }

  /** Writes this many files of whole records in parallel, named PATH-00000-of-0000N. */
  public WriteDataset withNumShards(int count) {
    return with(copy -> copy.shards = count);
  }

  /**
   * Sends rows that do not fit to a handler: any number of them, unless {@code MAX_REJECTS} is set.
   * Without one, such a row fails the pipeline, and no file appears.
   */
  public WriteDataset withErrorHandler(ErrorHandler<BadRecord, ?> rejects) {
    return with(copy -> copy.handler = rejects);
  }

  @Override
  public WriteFilesResult<Void> expand(PCollection<Row> input) {
    if (path == null || copybook == null) {
      throw ZferryException.setup("MainframeIO.write() needs to() and withCopybook()");
    } else if (input.isBounded() == PCollection.IsBounded.UNBOUNDED) {
      throw ZferryException.setup(
          "MainframeIO.write() writes one dataset, so its rows must be bounded");
    }
    ReadOptions all;
    WritePlan plan;
    try {
      all = optionsFile == null ? reading : InputFiles.options(optionsFile).and(reading);
      plan = WritePlan.of(InputFiles.copybook(copybook, all), all, writing, controlValues);
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
    String name = FileStores.nameOf(path);
    FileIO.Write<Void, KV<byte[], WrittenTotals>> files =
        FileIO.<KV<byte[], WrittenTotals>>write()
            .via(new RecordsSink(plan))
            .to(FileStores.folderOf(path).isEmpty() ? "." : FileStores.folderOf(path))
            .withNumShards(shards);
    return encode(input, plan, all.get(ReadOption.MAX_REJECTS))
        .apply(
            shards == 1
                ? files.withNaming((window, pane, count, index, compression) -> name)
                : files.withPrefix(name));
  }

  private PCollection<KV<byte[], WrittenTotals>> encode(
      PCollection<Row> input, WritePlan plan, Optional<RejectLimit> limit) {
    Schema schema = input.getSchema();
    RecordEncoder.check(plan, new TableSchema(BeamValue.of(schema).type().fields()));
    // Each window would get files of its own, under the same name.
    PCollection<Row> rows =
        input.getWindowingStrategy().equals(WindowingStrategy.globalDefault())
            ? input
            : input.apply(
                Window.<Row>into(new GlobalWindows())
                    .triggering(DefaultTrigger.of())
                    .discardingFiredPanes());
    PCollectionTuple encoded =
        rows.apply(
            "Encode",
            ParDo.of(new EncodeRowsFn(plan, schema, handler == null ? null : rows.getCoder()))
                .withOutputTags(
                    EncodeRowsFn.RECORDS, TupleTagList.of(BadRecordRouter.BAD_RECORD_TAG)));
    PCollection<KV<byte[], WrittenTotals>> records =
        encoded
            .get(EncodeRowsFn.RECORDS)
            .setCoder(KvCoder.of(ByteArrayCoder.of(), SerializableCoder.of(WrittenTotals.class)));
    PCollection<BadRecord> rejects =
        encoded
            .get(BadRecordRouter.BAD_RECORD_TAG)
            .setCoder(BadRecord.getCoder(rows.getPipeline()));
    if (handler == null) {
      return records;
    }
    handler.addErrorCollection(rejects);
    if (limit.isEmpty()) {
      return records;
    }
    PCollectionView<Long> rowCount =
        rows.apply("Count rows", Count.globally()).apply(View.asSingleton());
    return records.apply(
        Wait.on(
            rejects
                .apply("Count rejects", Count.globally())
                .apply(
                    "Judge",
                    ParDo.of(new CheckRejectLimitFn(limit.get(), rowCount))
                        .withSideInputs(rowCount))));
  }
}

package io.zferry.beam;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.InputFiles;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.BadRecordRouter;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/** The transform of {@link MainframeIO#read()}. Each setting gives a new one. */
public final class ReadDataset extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1L;

  private final List<String> patterns;
  private final @Nullable String copybook;
  private final @Nullable String optionsFile;
  private final ReadOptions options;
  private final transient @Nullable ErrorHandler<BadRecord, ?> handler;

  ReadDataset(
      List<String> patterns,
      @Nullable String copybook,
      @Nullable String optionsFile,
      ReadOptions options,
      @Nullable ErrorHandler<BadRecord, ?> handler) {
    this.patterns = patterns;
    this.copybook = copybook;
    this.optionsFile = optionsFile;
    this.options = options;
    this.handler = handler;
  }

  /** The data files: names or globs, which must exist when the pipeline is built. */
  public ReadDataset from(String... files) {
    return new ReadDataset(List.of(files), copybook, optionsFile, options, handler);
  }

  /** The copybook's file. */
  public ReadDataset withCopybook(String file) {
    return new ReadDataset(patterns, file, optionsFile, options, handler);
  }

  /** A YAML file of reading options. Those given by {@link #withOption} come after it. */
  public ReadDataset withOptionsFile(String file) {
    return new ReadDataset(patterns, copybook, file, options, handler);
  }

  /** A reading option, with its value as the command line spells it. */
  public ReadDataset withOption(ReadOption<?> option, String value) {
    return new ReadDataset(patterns, copybook, optionsFile, options.with(option, value), handler);
  }

  /** Sends rejects to a handler: any number of them, unless {@code MAX_REJECTS} is set. */
  public ReadDataset withErrorHandler(ErrorHandler<BadRecord, ?> rejects) {
    return new ReadDataset(patterns, copybook, optionsFile, options, rejects);
  }

  @Override
  public PCollection<Row> expand(PBegin input) {
    ReadPlan plan;
    List<Source> sources;
    try {
      plan = plan();
      sources = InputFiles.sources(plan, InputFiles.datasets(patterns));
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
    RowWork work = RowWork.of(input.getPipeline().getOptions());
    PCollectionTuple read =
        input
            .apply("Verify boundaries", new VerifyRanges(plan, sources, work))
            .apply(
                "Make rows",
                ParDo.of(new ReadRowsFn(plan, sources, work))
                    .withOutputTags(
                        ReadRowsFn.ROWS, TupleTagList.of(BadRecordRouter.BAD_RECORD_TAG)));
    PCollection<BadRecord> rejects =
        read.get(BadRecordRouter.BAD_RECORD_TAG).setCoder(BadRecord.getCoder(input.getPipeline()));
    if (handler != null) {
      handler.addErrorCollection(rejects);
    }
    return read.get(ReadRowsFn.ROWS).setRowSchema(BeamRows.schema(plan.schemas().get(0).columns()));
  }

  private ReadPlan plan() throws IOException {
    if (patterns.isEmpty() || copybook == null) {
      throw ZferryException.setup("MainframeIO.read() needs from() and withCopybook()");
    }
    ReadOptions all =
        handler == null
            ? ReadOptions.DEFAULTS
            : ReadOptions.DEFAULTS.with(ReadOption.MAX_REJECTS, "100%");
    all = (optionsFile == null ? all : all.and(InputFiles.options(optionsFile))).and(options);
    if (handler == null && all.maxRejects().amount().signum() > 0) {
      throw ZferryException.setup(
          "max-rejects needs withErrorHandler(), or the rejects would be lost");
    }
    if (all.has(ReadOption.CHILD_TABLES)) {
      throw ZferryException.setup(
          "a PCollection has one schema, so MainframeIO.read() cannot make child tables. An OCCURS is an array in each row");
    }
    if (all.has(ReadOption.SPLIT_TABLES)) {
      throw ZferryException.setup(
          "a PCollection has one schema, so MainframeIO.read() cannot split tables. Filter on the overlays' columns");
    }
    return ReadPlan.of(InputFiles.copybook(copybook, all), all);
  }
}

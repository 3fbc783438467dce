package io.zferry.beam.portable;

import io.zferry.beam.MainframeIO;
import io.zferry.beam.ReadDataset;
import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** {@link MainframeIO#read()} for Beam YAML and the other SDKs. */
public final class ReadProvider implements SchemaTransformProvider {
  private static final String OUTPUT = "output";
  private static final Field PATH =
      Configuration.required("path", "The data file, or a pattern for several.");
  private static final Schema SCHEMA = Configuration.schema(PATH);

  @Override
  public String identifier() {
    return "beam:schematransform:io.zferry:mainframe_read:v1";
  }

  @Override
  public String description() {
    return "Reads the records of mainframe datasets as rows, by their copybook.";
  }

  @Override
  public Schema configurationSchema() {
    return SCHEMA;
  }

  @Override
  public List<String> outputCollectionNames() {
    return List.of(OUTPUT);
  }

  @Override
  public SchemaTransform from(Row configuration) {
    return new ReadRows(configuration);
  }

  private static final class ReadRows extends SchemaTransform {
    private static final long serialVersionUID = 1L;

    private final Row configuration;

    ReadRows(Row configuration) {
      this.configuration = configuration;
    }

    @Override
    public PCollectionRowTuple expand(PCollectionRowTuple input) {
      return Configuration.spelled(
          () -> expand(input.getPipeline(), new Configuration(configuration)));
    }

    private static PCollectionRowTuple expand(Pipeline pipeline, Configuration given) {
      ReadDataset files =
          MainframeIO.read()
              .from(given.require(PATH))
              .withCopybook(given.require(Configuration.COPYBOOK));
      ReadDataset read =
          given.withOptions(
              given.text(Configuration.OPTIONS_FILE).map(files::withOptionsFile).orElse(files),
              ReadDataset::withOption);
      Optional<String> errors = given.errorOutput();
      if (errors.isEmpty()) {
        return PCollectionRowTuple.of(OUTPUT, DatesAsText.of(pipeline.apply(read)));
      }
      if (errors.get().equals(OUTPUT)) {
        throw ZferryException.setup(
            "The rows have the name %s, so error_handling needs another.", OUTPUT);
      }
      List<PCollection<Row>> rows = new ArrayList<>();
      PCollection<Row> rejects =
          RejectRows.ofRecords()
              .collect(
                  pipeline, handler -> rows.add(pipeline.apply(read.withErrorHandler(handler))));
      return PCollectionRowTuple.of(OUTPUT, DatesAsText.of(rows.get(0))).and(errors.get(), rejects);
    }
  }
}

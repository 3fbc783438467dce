package io.zferry.beam.portable;

import io.zferry.beam.MainframeIO;
import io.zferry.beam.WriteDataset;
import io.zferry.error.ZferryException;
import io.zferry.options.Assignment;
import io.zferry.options.OptionValues;
import io.zferry.options.WriteOptions;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** {@link MainframeIO#write()} for Beam YAML and the other SDKs. */
public final class WriteProvider implements SchemaTransformProvider {
  private static final Field PATH = Configuration.required("path", "The dataset's file.");
  private static final Field SHARDS =
      Configuration.optional("num_shards", FieldType.INT32, "Write this many files. Default: one.");
  private static final Field CONTROL_VALUES =
      Configuration.optional(
          "control_values",
          FieldType.array(FieldType.STRING),
          "FIELD=VALUE: A value for a field of the header or trailer.");
  private static final Field BY_POSITION =
      Configuration.optional(
          "by_position", FieldType.BOOLEAN, "Match columns with fields in order, and not by name.");
  private static final Field TRUNCATE =
      Configuration.optional(
          "truncate", FieldType.BOOLEAN, "Cut text that is too long for its field.");
  private static final Field ROUNDING =
      Configuration.optional(
          "round",
          FieldType.STRING,
          "How to round decimals that a field has no room for, such as half-even. Default: reject the row.");
  private static final Field BLANK_NULLS =
      Configuration.optional(
          "blank_nulls", FieldType.BOOLEAN, "Write NULL text as spaces, and not as LOW-VALUES.");
  private static final Schema SCHEMA =
      Configuration.schema(
          PATH, SHARDS, CONTROL_VALUES, BY_POSITION, TRUNCATE, ROUNDING, BLANK_NULLS);

  @Override
  public String identifier() {
    return "beam:schematransform:io.zferry:mainframe_write:v1";
  }

  @Override
  public String description() {
    return "Writes rows as the records of a mainframe dataset, by its copybook.";
  }

  @Override
  public Schema configurationSchema() {
    return SCHEMA;
  }

  @Override
  public List<String> inputCollectionNames() {
    return List.of("input");
  }

  @Override
  public SchemaTransform from(Row configuration) {
    return new WriteRows(configuration);
  }

  private static WriteDataset transform(Configuration given) {
    int shards = given.text(SHARDS).map(Integer::valueOf).orElse(1);
    if (shards < 1) {
      throw ZferryException.setup("%s must be 1 or more.", SHARDS.getName());
    }
    WriteDataset write =
        MainframeIO.write()
            .to(given.require(PATH))
            .withCopybook(given.require(Configuration.COPYBOOK))
            .withNumShards(shards)
            .withWriteOptions(
                new WriteOptions(
                    given.has(BY_POSITION),
                    given.has(TRUNCATE),
                    given
                        .text(ROUNDING)
                        .map(mode -> OptionValues.choice(mode, RoundingMode.values()))
                        .orElse(WriteOptions.DEFAULTS.rounding()),
                    given.has(BLANK_NULLS),
                    WriteOptions.DEFAULTS.decimalMark()));
    for (String text : given.all(CONTROL_VALUES)) {
      Assignment value = Assignment.of(text);
      write = write.withControlValue(value.name(), value.value());
    }
    return given.withOptions(
        given.text(Configuration.OPTIONS_FILE).map(write::withOptionsFile).orElse(write),
        WriteDataset::withOption);
  }

  private static final class WriteRows extends SchemaTransform {
    private static final long serialVersionUID = 1L;

    private final Row configuration;

    WriteRows(Row configuration) {
      this.configuration = configuration;
    }

    @Override
    public PCollectionRowTuple expand(PCollectionRowTuple input) {
      return Configuration.spelled(
          () -> expand(input.getSinglePCollection(), new Configuration(configuration)));
    }

    private static PCollectionRowTuple expand(PCollection<Row> rows, Configuration given) {
      WriteDataset write = transform(given);
      Optional<String> errors = given.errorOutput();
      if (errors.isEmpty()) {
        rows.apply(write);
        return PCollectionRowTuple.empty(rows.getPipeline());
      }
      return PCollectionRowTuple.of(
          errors.get(),
          RejectRows.of(rows)
              .collect(rows.getPipeline(), handler -> rows.apply(write.withErrorHandler(handler))));
    }
  }
}

package io.zferry.beam.portable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.options.ReadOption;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.beam.model.expansion.v1.ExpansionApi;
import org.apache.beam.model.pipeline.v1.Endpoints;
import org.apache.beam.model.pipeline.v1.ExternalTransforms;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.expansion.service.ExpansionServer;
import org.apache.beam.sdk.expansion.service.ExpansionService;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.SchemaTranslation;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.construction.DefaultExpansionServiceClientFactory;
import org.apache.beam.sdk.util.construction.External;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.beam.vendor.grpc.v1p69p0.com.google.protobuf.ByteString;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.ManagedChannelBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Asks Beam's expansion service as another SDK does, and runs what the providers give. */
@Timeout(60)
class ProvidersTest {
  private static final String READ = "beam:schematransform:io.zferry:mainframe_read:v1";
  private static final String WRITE = "beam:schematransform:io.zferry:mainframe_write:v1";
  private static final String GOOD = "c1c2" + "12345d" + "020240229f" + "020240301f";
  private static final String BAD = "c3c4" + "1a345c" + "020240229f" + "020240301f";
  private static final List<String> DATES = List.of("DUE=yyyyMMdd");

  private static ExpansionServer server;
  private static String address;

  private final Pipeline pipeline = Pipeline.create();
  @TempDir Path folder;

  @BeforeAll
  static void serve() throws IOException {
    server = ExpansionServer.create(new ExpansionService(), "127.0.0.1", 0);
    address = "127.0.0.1:" + server.getPort();
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  private static SchemaTransformProvider provider(String identifier) {
    return ServiceLoader.load(SchemaTransformProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.identifier().equals(identifier))
        .findFirst()
        .orElseThrow();
  }

  private static Row errorsTo(String output) {
    return Row.withSchema(Schema.builder().addStringField("output").build())
        .addValue(output)
        .build();
  }

  private String data(String hex) throws IOException {
    return Files.write(folder.resolve("in.dat"), HexFormat.of().parseHex(hex)).toString();
  }

  private Row configure(String identifier, Map<String, Object> values) throws IOException {
    String entries =
        "01 R.\n05 NAME PIC XX.\n05 AMOUNT PIC S9(3)V99 COMP-3.\n05 PART OCCURS 2.\n10 DUE PIC 9(8) COMP-3.";
    Path copybook = Files.writeString(folder.resolve("r.cpy"), entries.indent(7));
    return Row.withSchema(provider(identifier).configurationSchema())
        .withFieldValues(values)
        .withFieldValue("copybook", copybook.toString())
        .build();
  }

  private static <I extends PInput> External.SingleOutputExpandableTransform<I, Row> remote(
      String identifier, Row configuration) throws CoderException {
    Schema schema = configuration.getSchema();
    byte[] payload =
        ExternalTransforms.SchemaTransformPayload.newBuilder()
            .setIdentifier(identifier)
            .setConfigurationSchema(SchemaTranslation.schemaToProto(schema, false))
            .setConfigurationRow(
                ByteString.copyFrom(
                    CoderUtils.encodeToByteArray(RowCoder.of(schema), configuration)))
            .build()
            .toByteArray();
    return External.of("beam:expansion:payload:schematransform:v1", payload, address);
  }

  @Test
  void serviceListsBothWithEveryReadingOption() throws Exception {
    try (DefaultExpansionServiceClientFactory clients =
        DefaultExpansionServiceClientFactory.create(
            endpoint ->
                ManagedChannelBuilder.forTarget(endpoint.getUrl()).usePlaintext().build())) {
      Map<String, ExpansionApi.SchemaTransformConfig> found =
          clients
              .getExpansionServiceClient(
                  Endpoints.ApiServiceDescriptor.newBuilder().setUrl(address).build())
              .discover(ExpansionApi.DiscoverSchemaTransformRequest.getDefaultInstance())
              .getSchemaTransformConfigsMap();

      for (String identifier : List.of(READ, WRITE)) {
        Schema schema = SchemaTranslation.schemaFromProto(found.get(identifier).getConfigSchema());
        assertThat(ReadOption.all(ReadOption.Scope.RECORDS))
            .filteredOn(option -> !schema.hasField(option.name().replace('-', '_')))
            .containsOnly(ReadOption.SPLIT_TABLES, ReadOption.CHILD_TABLES);
        assertThat(schema.getFields())
            .filteredOn(field -> !field.getType().getNullable())
            .map(Field::getName)
            .containsOnly("path", "copybook");
      }
    }
  }

  @Test
  void serviceExpandsAReadIntoPortableRowsAndAWriteOfThem() throws IOException {
    Row read =
        configure(
            READ, Map.of("path", data(GOOD), "date", DATES, "flatten", true, "names", "lower"));
    Row write =
        configure(
            WRITE,
            Map.of(
                "path",
                folder + "/out.dat",
                "date",
                DATES,
                "flatten",
                true,
                "error_handling",
                errorsTo("bad")));

    PCollection<Row> rows = pipeline.apply("Read", ProvidersTest.<PBegin>remote(READ, read));
    PCollection<Row> rejects =
        rows.apply("Write", ProvidersTest.<PCollection<Row>>remote(WRITE, write));

    assertThat(rows.getCoder()).isInstanceOf(RowCoder.class);
    assertThat(rows.getSchema().getField(0).getName()).isEqualTo("name");
    assertThat(rows.getSchema().getFields())
        .map(field -> field.getType().getTypeName().name())
        .containsExactly("STRING", "DECIMAL", "STRING", "STRING");
    assertThat(rejects.getSchema().getFieldNames()).containsExactly("failed_row", "error_message");
  }

  @Test
  void serviceNamesAWrongOptionAsTheConfigurationDoes() throws IOException {
    Row read = configure(READ, Map.of("path", data(GOOD), "first_year", "soon"));

    assertThatThrownBy(() -> pipeline.apply(ProvidersTest.<PBegin>remote(READ, read)))
        .hasMessageContaining("first_year=soon");
  }

  @Test
  void rowsComeBackAsTheSameBytesAndRejectsHaveTheirOwnOutput() throws IOException {
    Path out = folder.resolve("out.dat");
    Row read =
        configure(
            READ,
            Map.of("path", data(GOOD + BAD), "date", DATES, "error_handling", errorsTo("bad")));
    Row write = configure(WRITE, Map.of("path", out.toString(), "date", DATES));

    PCollectionRowTuple outputs =
        PCollectionRowTuple.empty(pipeline).apply(provider(READ).from(read));
    PCollectionRowTuple.of("input", outputs.get("output")).apply(provider(WRITE).from(write));
    PAssert.that(
            text(
                outputs.get("output"),
                row ->
                    row.getDecimal("AMOUNT")
                        + " "
                        + row.<Row>getArray("PART").iterator().next().getString("DUE")))
        .containsInAnyOrder("-123.45 2024-02-29");
    PAssert.that(
            text(
                outputs.get("bad"),
                row ->
                    HexFormat.of().formatHex(row.getBytes("failed_row"))
                        + row.getString("error_message").contains("AMOUNT")))
        .containsInAnyOrder(BAD + true);
    pipeline.run().waitUntilFinish();

    assertThat(out).hasBinaryContent(HexFormat.of().parseHex(GOOD));
  }

  @Test
  void writeTakesItsOwnSettingsAndReturnsARowThatDoesNotFit() throws IOException {
    Path out = folder.resolve("out.dat");
    Row write =
        configure(
            WRITE,
            Map.of(
                "path",
                out.toString(),
                "omit",
                List.of("PART"),
                "by_position",
                true,
                "truncate",
                true,
                "round",
                "half-up",
                "error_handling",
                errorsTo("bad")));
    Schema schema = Schema.builder().addStringField("who").addDecimalField("sum").build();
    Row fits = Row.withSchema(schema).addValues("ABC", new BigDecimal("1.005")).build();
    Row tooLarge = Row.withSchema(schema).addValues("Z", new BigDecimal("1000")).build();

    PCollection<Row> rejects =
        PCollectionRowTuple.of(
                "input", pipeline.apply(Create.of(fits, tooLarge).withRowSchema(schema)))
            .apply(provider(WRITE).from(write))
            .get("bad");
    PAssert.that(text(rejects, row -> row.getRow("failed_row").getString("who")))
        .containsInAnyOrder("Z");
    pipeline.run().waitUntilFinish();

    assertThat(HexFormat.of().formatHex(Files.readAllBytes(out)))
        .hasSize(GOOD.length())
        .startsWith("c1c200101c");
  }

  private static PCollection<String> text(
      PCollection<Row> rows, SerializableFunction<Row, String> form) {
    return rows.apply(MapElements.into(TypeDescriptors.strings()).via(form));
  }

  @Test
  void refusesRejectsUnderTheNameOfTheRowsAndAWriteOfNoFiles() throws IOException {
    Row read = configure(READ, Map.of("path", data(GOOD), "error_handling", errorsTo("output")));
    Row write = configure(WRITE, Map.of("path", folder + "/out.dat", "num_shards", 0));
    PCollectionRowTuple rows =
        PCollectionRowTuple.of(
            "input", pipeline.apply(Create.empty(Schema.builder().addStringField("name").build())));

    assertThatThrownBy(() -> PCollectionRowTuple.empty(pipeline).apply(provider(READ).from(read)))
        .hasMessageContaining("error_handling needs another");
    assertThatThrownBy(() -> rows.apply(provider(WRITE).from(write)))
        .hasMessageContaining("num_shards must be 1 or more");
  }
}

package io.zferry.beam;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.options.DecimalMark;
import io.zferry.options.ReadOption;
import io.zferry.options.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.OneOfType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler.BadRecordErrorHandler;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteDatasetTest {
  @TempDir Path folder;

  private final Pipeline pipeline = Pipeline.create();

  private String copybook(String entries) throws IOException {
    return Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7))
        .toString();
  }

  @Test
  void writesBackTheRowsThatWereRead() throws IOException {
    String copybook =
        copybook("01 R. 05 G. 10 A PIC X. 05 T PIC S9V99 COMP-3 OCCURS 2. 05 D PIC 9(8) COMP-3.");
    byte[] record = HexFormat.of().parseHex("C1123D0000020240229F");
    Path data = Files.write(folder.resolve("in.dat"), record);
    pipeline
        .apply(
            MainframeIO.read()
                .from(data.toString())
                .withCopybook(copybook)
                .withOption(ReadOption.DATE, "D=yyyyMMdd"))
        .apply(
            MainframeIO.write()
                .to(folder + "/out.dat")
                .withCopybook(copybook)
                .withOption(ReadOption.DATE, "D=yyyyMMdd"));
    pipeline.run().waitUntilFinish();
    assertThat(folder.resolve("out.dat")).hasBinaryContent(record);
  }

  @Test
  void failsAndWritesNoFileWhereARowDoesNotFit() throws IOException {
    numbers(1, 10)
        .apply(
            MainframeIO.write()
                .to(folder + "/out.dat")
                .withCopybook(copybook("01 R. 05 N PIC 9.")));
    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasMessageContaining("R.N, 9: 10 is too large");
    assertThat(folder.resolve("out.dat")).doesNotExist();
  }

  private PCollection<Row> numbers(int... values) {
    Schema schema = Schema.builder().addInt32Field("n").build();
    return pipeline.apply(
        Create.of(
                IntStream.of(values)
                    .mapToObj(n -> Row.withSchema(schema).addValue(n).build())
                    .toList())
            .withRowSchema(schema));
  }

  private WriteDataset withTrailer() throws IOException {
    return MainframeIO.write()
        .to(folder + "/out.dat")
        .withCopybook(copybook("01 D. 05 N PIC 9. 01 T. 05 C PIC 9. 05 S PIC 99. 05 X PIC X."))
        .withOptionsFile(
            Files.writeString(
                    folder.resolve("r.yaml"),
                    "encoding: ascii\ntrailer: T\ncontrol-count: [C]\ncontrol-total: [S=N]")
                .toString())
        .withControlValue("X", "!");
  }

  private static final class Descriptions
      extends PTransform<PCollection<BadRecord>, PCollection<String>> {
    private static final long serialVersionUID = 1L;

    @Override
    public PCollection<String> expand(PCollection<BadRecord> bad) {
      return bad.apply(
          MapElements.into(TypeDescriptors.strings())
              .via(
                  one ->
                      one.getRecord().getHumanReadableJsonRecord()
                          + one.getFailure().getDescription()));
    }
  }

  private PCollection<String> writeWithHandler(WriteDataset write, int... values) {
    BadRecordErrorHandler<PCollection<String>> rejects =
        pipeline.registerBadRecordErrorHandler(new Descriptions());
    numbers(values).apply(write.withErrorHandler(rejects));
    rejects.close();
    return requireNonNull(rejects.getOutput());
  }

  @Test
  void sendsRowsThatDoNotFitToTheHandlerAndLeavesThemOutOfTheTrailer() throws IOException {
    PAssert.that(writeWithHandler(withTrailer().withOption(ReadOption.MAX_REJECTS, "1"), 7, 10, 7))
        .containsInAnyOrder("{\"n\":10}D.N, 9: 10 is too large for the field.");
    pipeline.run().waitUntilFinish();
    assertThat(folder.resolve("out.dat")).hasContent("7   7   214!");
  }

  @Test
  void writesNoFilePastTheRejectLimit() throws IOException {
    writeWithHandler(withTrailer().withOption(ReadOption.MAX_REJECTS, "50%"), 7, 10, 11);
    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasMessageContaining("2 of the 3 rows");
    assertThat(folder.resolve("out.dat")).doesNotExist();
  }

  @Test
  void writesTheRowsOfAllWindowsIntoTheOneFile() throws IOException {
    numbers(3, 3)
        .apply(WithTimestamps.of(row -> Instant.EPOCH))
        .apply(
            Window.into(
                SlidingWindows.of(Duration.standardHours(2)).every(Duration.standardHours(1))))
        .apply(withTrailer());
    pipeline.run().waitUntilFinish();
    assertThat(folder.resolve("out.dat")).hasContent("3   3   3   3   412!");
  }

  @Test
  void writesEnumsByNameAndTimesWithTheirSecondsAndKeepsTheDecimalPoint() throws IOException {
    EnumerationType colours = EnumerationType.create("RED", "BLUE");
    Schema schema =
        Schema.builder()
            .addLogicalTypeField("c", colours)
            .addLogicalTypeField("t", SqlTypes.TIME)
            .addDecimalField("n")
            .build();
    Row row =
        Row.withSchema(schema)
            .addValues(colours.valueOf("BLUE"), LocalTime.of(9, 30), new BigDecimal("1.234"))
            .build();
    pipeline
        .apply(Create.of(row).withRowSchema(schema))
        .apply(
            MainframeIO.write()
                .to(folder + "/out.dat")
                .withCopybook(copybook("01 R. 05 C PIC X(13). 05 T PIC X(8). 05 N PIC 9(4)V999."))
                .withOption(ReadOption.ENCODING, "ascii")
                .withWriteOptions(
                    new WriteOptions(
                        false, false, RoundingMode.UNNECESSARY, false, DecimalMark.COMMA)));
    pipeline.run().waitUntilFinish();

    assertThat(folder.resolve("out.dat")).hasContent("BLUE         09:30:000001234");
  }

  @Test
  void refusesAWriteWithNoCopybookOrNoEndOrWithAUnion() throws IOException {
    WriteDataset write = MainframeIO.write().to(folder + "/out.dat");
    WriteDataset whole = write.withCopybook(copybook("01 R. 05 N PIC 9."));
    Schema union =
        Schema.builder()
            .addLogicalTypeField(
                "n", OneOfType.create(Schema.Field.of("a", Schema.FieldType.INT32)))
            .build();

    assertThatThrownBy(() -> numbers(1).apply(write))
        .hasMessageContaining("needs to() and withCopybook()");
    assertThatThrownBy(
            () -> numbers(1).setIsBoundedInternal(PCollection.IsBounded.UNBOUNDED).apply(whole))
        .hasMessageContaining("must be bounded");
    assertThatThrownBy(() -> pipeline.apply(Create.empty(union)).apply(whole))
        .hasMessageContaining("union");
  }
}

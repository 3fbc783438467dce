package io.zferry.beam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.beam.files.BeamFileStore;
import io.zferry.copybook.Copybook;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStore;
import io.zferry.framing.Boundary;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.InputFiles;
import io.zferry.read.Range;
import io.zferry.read.RangeVerifier;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainframeIoTest {
  @TempDir Path folder;

  private final Pipeline pipeline = Pipeline.create();

  private ReadDataset read(String entries, String hex) throws IOException {
    Path copybook =
        Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7));
    Path data = Files.write(folder.resolve("r.dat"), HexFormat.of().parseHex(hex.replace(" ", "")));
    return MainframeIO.read().from(data.toString()).withCopybook(copybook.toString());
  }

  private static PCollection<Long> column(PCollection<Row> rows, String name) {
    return rows.apply(MapElements.into(TypeDescriptors.longs()).via(row -> row.getInt64(name)));
  }

  @Test
  void givesRowsWithASchema() throws IOException {
    PCollection<Row> rows =
        pipeline.apply(
            read(
                    "01 R. 05 G. 10 A PIC X. 05 T PIC S9V99 COMP-3 OCCURS 2. 05 D PIC 9(8) COMP-3. 05 W PIC 9(19) COMP-3.",
                    "C1 123D 4040 020240229F 9999999999999999999F")
                .withOption(ReadOption.DATE, "D=yyyyMMdd"));
    Schema schema = rows.getSchema();
    Schema item = schema.getField("T").getType().getCollectionElementType().getRowSchema();
    assertThat(item.getField("T").getDescription()).isEqualTo("T S9V99 COMP-3");
    PAssert.that(rows)
        .containsInAnyOrder(
            Row.withSchema(schema)
                .addValue(
                    Row.withSchema(schema.getField("G").getType().getRowSchema())
                        .addValue("A")
                        .build())
                .addValue(
                    List.of(
                        Row.withSchema(item).addValue(new BigDecimal("-1.23")).build(),
                        Row.nullRow(item)))
                .addValues(LocalDate.of(2024, 2, 29), new BigDecimal("9999999999999999999"))
                .build());
    pipeline.run().waitUntilFinish();
  }

  @Test
  void givesEachRecordOnceThoughTheDataLooksLikeDescriptors() throws IOException {
    String hex =
        IntStream.range(0, 300)
            .mapToObj(serial -> "00260000%04X".formatted(serial) + "00040000".repeat(8))
            .collect(Collectors.joining());
    PCollection<Row> rows =
        pipeline.apply(
            read("01 R. 05 N PIC 9(4) COMP. 05 W PIC 9(9) COMP OCCURS 8.", hex)
                .withOption(ReadOption.SPLIT_SIZE, "101"));
    PAssert.that(column(rows, "N")).containsInAnyOrder(LongStream.range(0, 300).boxed().toList());
    pipeline.run().waitUntilFinish();
  }

  @Test
  void failsOnABadRecordByDefault() throws IOException {
    pipeline.apply(read("01 R. 05 N PIC 9.", "F1 6F"));
    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasMessageContainingAll("record 2 (byte 1)", "X'6F'");
  }

  @Test
  void refusesToDropRejectsWithNoHandler() throws IOException {
    ReadDataset lenient = read("01 R. 05 N PIC 9.", "F1").withOption(ReadOption.MAX_REJECTS, "1");
    assertThatThrownBy(() -> pipeline.apply(lenient)).hasMessageContaining("withErrorHandler");
  }

  @Test
  void sendsRejectsToTheHandler() throws Exception {
    ErrorHandler<BadRecord, PCollection<String>> handler =
        pipeline.registerBadRecordErrorHandler(new Describe());
    PCollection<Row> rows =
        pipeline.apply(
            read("01 R. 05 N PIC 9.", "F1 F2 6F F4")
                .withOption(ReadOption.SPLIT_SIZE, "1")
                .withErrorHandler(handler));
    handler.close();
    PAssert.that(column(rows, "N")).containsInAnyOrder(1L, 2L, 4L);
    PAssert.that(handler.getOutput()).containsInAnyOrder("record 3 (byte 2) 6f");
    pipeline.run().waitUntilFinish();
  }

  private static final class Describe
      extends PTransform<PCollection<BadRecord>, PCollection<String>> {
    @Override
    public PCollection<String> expand(PCollection<BadRecord> rejects) {
      return rejects.apply(
          MapElements.into(TypeDescriptors.strings())
              .via(
                  reject ->
                      reject
                              .getFailure()
                              .getDescription()
                              .replaceAll(".*(record \\d+ \\(byte \\d+\\)).*", "$1 ")
                          + HexFormat.of().formatHex(reject.getRecord().getEncodedRecord())));
    }
  }

  @Test
  void givesEachRecordItsOwnOverlay() throws IOException {
    PCollection<Row> rows =
        pipeline.apply(
            read(
                    "01 R. 05 K PIC 9. 05 A. 10 X PIC 9. 05 B REDEFINES A. 10 Y PIC 9.",
                    "F1F5 F2F6 F2F7 F1F8")
                .withOption(ReadOption.WHEN, "K=1:A")
                .withOption(ReadOption.WHEN, "K=2:B"));
    PAssert.that(
            rows.apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(
                        row ->
                            row.getRow("A") == null
                                ? "Y" + row.getRow("B").getInt64("Y")
                                : "X" + row.getRow("A").getInt64("X"))))
        .containsInAnyOrder("X5", "Y6", "Y7", "X8");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void refusesSettingsThatAreIncompleteOrGiveSeveralTables() throws IOException {
    ReadDataset read = read("01 R. 05 N PIC 9.", "F1");
    assertThatThrownBy(() -> pipeline.apply(MainframeIO.read().from("r.dat")))
        .hasMessageContaining("needs from() and withCopybook()");
    assertThatThrownBy(() -> pipeline.apply(read.withOption(ReadOption.CHILD_TABLES, "true")))
        .hasMessageContaining("cannot make child tables");
    assertThatThrownBy(() -> pipeline.apply(read.withOption(ReadOption.SPLIT_TABLES, "true")))
        .hasMessageContaining("cannot split tables");
  }

  @Test
  void failsIfTheBytesChangeBetweenTheirVerificationAndTheirRows() throws IOException {
    ReadPlan plan = ReadPlan.of(Copybook.of("r.cpy", "01 R. 05 N PIC 9."), ReadOptions.DEFAULTS);
    Path data = Files.write(folder.resolve("r.dat"), new byte[] {(byte) 0xF1});
    List<Source> sources = InputFiles.sources(plan, InputFiles.datasets(List.of(data.toString())));
    int otherChecksum = 1;
    VerifyRanges.Run run =
        new VerifyRanges.Run(
            List.of(
                new RangeVerifier.ProvedRange(
                    Range.split(sources, plan, 1).get(0), Boundary.START, 0, 1, otherChecksum)));
    ReadRowsFn rows = new ReadRowsFn(plan, sources, RowWork.IN_ONE_PROCESS);
    PCollectionTuple read =
        pipeline
            .apply(Create.of(run))
            .apply(ParDo.of(rows).withOutputTags(ReadRowsFn.ROWS, TupleTagList.empty()));
    read.get(ReadRowsFn.ROWS).setRowSchema(BeamRows.schema(plan.schemas().get(0).columns()));

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasMessageContaining("r.dat changed while it was being read");
  }

  @Test
  void refusesAFileOfBeamsFileSystemsThatChangedAfterItWasListed() throws IOException {
    Path data = Files.writeString(folder.resolve("r.dat"), "1");
    FileStore store = new BeamFileStore();
    FileEntry listed = store.match("file://" + data).get(0);
    Files.writeString(data, "12");

    assertThatThrownBy(() -> store.requireUnchanged(listed))
        .hasMessageContaining("r.dat was changed");
  }
}

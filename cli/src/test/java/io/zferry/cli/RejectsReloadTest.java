package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The options that read a dataset also read its corrected rejects. */
class RejectsReloadTest {
  @TempDir Path folder;

  @Test
  void evenIfTheyNameTheFramingAndTranslateLines() throws IOException {
    Path copybook =
        Files.writeString(folder.resolve("r.cpy"), "01 R. 05 TOWN PIC X(6). 05 N PIC 99.", UTF_8);
    Path data = Files.writeString(folder.resolve("towns.txt"), "Lyon  12\nKöln  3?\n", UTF_8);
    String layout = "--copybook=" + copybook;
    Ran.of(
            "convert",
            data.toString(),
            layout,
            "--framing=lines",
            "--encoding=utf-8",
            "--max-rejects=1",
            "--format=jsonl",
            "--output=" + folder.resolve("out"))
        .done();
    Path rejects = folder.resolve("out.rejects.jsonl");
    Files.writeString(rejects, Files.readString(rejects, UTF_8).replace("333F", "3334"), UTF_8);

    assertThat(
            Ran.of(
                    "show",
                    rejects.toString(),
                    layout,
                    "--framing=lines",
                    "--encoding=utf-8",
                    "--format=jsonl")
                .done())
        .isEqualTo("{\"TOWN\":\"Köln\",\"N\":34}\n");
  }
}

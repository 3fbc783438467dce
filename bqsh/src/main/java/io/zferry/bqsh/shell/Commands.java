package io.zferry.bqsh.shell;

import io.zferry.bqsh.bq.BqExport;
import io.zferry.bqsh.bq.BqExtract;
import io.zferry.bqsh.bq.BqLoad;
import io.zferry.bqsh.bq.BqMk;
import io.zferry.bqsh.bq.BqQuery;
import io.zferry.bqsh.bq.BqRm;
import io.zferry.bqsh.bq.QsamEncode;
import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.gcloud.FlexTemplateRun;
import io.zferry.bqsh.gcloud.Publish;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.storage.Copy;
import io.zferry.bqsh.storage.Decode;
import io.zferry.bqsh.storage.GsutilCp;
import io.zferry.bqsh.storage.GsutilRm;
import io.zferry.bqsh.storage.Gszutil;
import io.zferry.bqsh.storage.Scp;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Every command, found by its first words. */
public final class Commands {
  /** A command with the words that follow its name. */
  public record Call(Command command, List<String> rest) {}

  public static final List<Command> ALL =
      List.of(
          new GsutilCp(),
          new GsutilRm(),
          new Gszutil(),
          new Scp(),
          new BqLoad(),
          new BqQuery(),
          new BqMk(),
          new BqRm(),
          new BqExport(),
          new BqExtract(),
          new FlexTemplateRun(),
          new Publish(),
          new Decode("qsam decode"),
          new Decode("vsam decode"),
          new QsamEncode(),
          new Copy(false),
          new Copy(true));

  private Commands() {}

  public static Call find(List<String> words) {
    for (Command command : ALL) {
      List<String> name = List.of(command.syntax().name().split(" "));
      if (Collections.indexOfSubList(words, name) == 0) {
        return new Call(command, words.subList(name.size(), words.size()));
      }
    }
    String called = words.stream().limit(2).collect(Collectors.joining(" "));
    throw new UsageException(
        "\""
            + called
            + "\" is refused: zferry has no such command. A command's flags follow its name.");
  }
}

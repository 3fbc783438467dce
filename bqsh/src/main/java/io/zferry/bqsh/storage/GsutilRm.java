package io.zferry.bqsh.storage;

import io.zferry.bqsh.convert.OutputFolder;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.storage.Bucket;
import java.util.List;

/** Deletes an object, or every object in a folder. */
public final class GsutilRm implements Command {
  @Override
  public Syntax syntax() {
    return new Syntax("gsutil rm", 1, 1).honours("-r|--recursive").idle("-f|--force");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    String uri = arguments.operands().get(0);
    OutputFolder folder = new OutputFolder(step, uri);
    List<Bucket.Version> objects =
        arguments.flag("--recursive")
            ? folder.objects()
            : List.of(
                step.bucket()
                    .find(uri)
                    .orElseThrow(() -> arguments.refusal(uri + " does not exist."))
                    .version());
    folder.delete(objects);
    step.variables().set("ACTIVITYCOUNT", Integer.toString(objects.size()));
    step.spool().print("Objects deleted: " + objects.size() + ".");
  }
}

package io.zferry.bqsh.bq;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.TableName;
import java.util.List;
import java.util.stream.Stream;

/** Deletes a table, a model or an empty dataset. One that is missing is no fault. */
public final class BqRm implements Command {
  @Override
  public Syntax syntax() {
    return Bq.syntax("rm", 0, 1)
        .honours("-t|--table -d|--dataset -m|--model")
        .idle("-f|--force -r|--recursive --sync|--synchronous_mode");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    check(arguments);
    Bq bq = new Bq(arguments, step);
    if (arguments.flag("--dataset")) {
      TableName inside = bq.table(arguments.require("--dataset_id") + ".any");
      if (arguments
          .operand(0)
          .filter(name -> !bq.table(name + ".any").equals(inside))
          .isPresent()) {
        throw arguments.refusal("the operand and --dataset_id name two datasets.");
      }
      bq.operations.deleteDataset(inside);
      step.spool().print("Dataset " + inside.dataset() + " no longer exists.");
      return;
    }
    TableName name =
        bq.table(arguments.operand(0).orElseThrow(() -> arguments.refusal("name what to delete.")));
    if (arguments.flag("--model")) {
      bq.operations.deleteModel(name);
    } else {
      bq.operations.delete(name);
    }
    step.spool().print(name + " no longer exists.");
  }

  private static void check(Arguments arguments) {
    if (Stream.of("--table", "--dataset", "--model").filter(arguments::flag).count() != 1) {
      throw arguments.refusal("give one of --table, --dataset and --model.");
    }
    if (arguments.flag("--dataset") && arguments.flag("--recursive")) {
      throw arguments.refusal(
          "--recursive is refused for a dataset: the connector ignored it, so it never deleted a table.");
    }
  }

  @Override
  public List<String> differences(Arguments arguments) {
    check(arguments);
    return List.of();
  }
}

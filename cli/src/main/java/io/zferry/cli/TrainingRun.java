package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;

/**
 * Runs each command on the example, so that the launcher can archive the classes that they load.
 */
public final class TrainingRun {
  private TrainingRun() {}

  /** Takes the folder of the examples, and a scratch folder. */
  public static void main(String[] args) {
    String data = args[0] + "/orders.dat";
    String copybook = "--copybook=" + args[0] + "/orders.cpy";
    String warehouse = "--warehouse=" + args[1] + "/rehearsal.duckdb";
    run("layout", args[0] + "/orders.cpy");
    run("show", data, copybook, "--options=" + args[0] + "/orders.yaml");
    run("show", data, copybook, "--format=jsonl");
    run("load", data, copybook, warehouse);
    run("query", "select * from orders", warehouse);
    run("report", args[1] + "/orders");
    String back = "--output=" + args[1] + "/back.dat";
    for (String format : List.of("orc", "parquet", "jsonl", "csv")) {
      String rows = args[1] + "/" + format;
      run("convert", data, copybook, "--format=" + format, "--output=" + rows);
      run("export", "--input=" + rows, copybook, back, "--replace");
    }
    run("export", "--table=orders", warehouse, copybook, back, "--replace");
    System.exit(0);
  }

  private static void run(String... args) {
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    int status = Zferry.run(OutputStream.nullOutputStream(), err, args);
    if (status != 0) {
      System.exit(status);
    }
  }
}

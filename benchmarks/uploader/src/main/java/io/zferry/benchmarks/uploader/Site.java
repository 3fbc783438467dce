package io.zferry.benchmarks.uploader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.zferry.benchmarks.Timing;
import io.zferry.benchmarks.workload.Dataset;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.network.TlsFront;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A host's datasets in a scratch folder, and Cloud Storage and the token service behind TLS. */
final class Site implements Closeable {
  static final String DSN = "BENCH.DATA";

  /** One process, whose output was found right. */
  record Run(Timing timing, long storedBytes) {}

  private final Path folder = Files.createTempDirectory("zferry-host");
  private final GoogleStandIn server = new GoogleStandIn();
  private final TlsFront front = new TlsFront(server, folder);
  private final Path jars;
  private final boolean sharedClasses;

  Site(Path jars, boolean sharedClasses)
      throws IOException, GeneralSecurityException, InterruptedException {
    this.jars = jars.toAbsolutePath();
    this.sharedClasses = sharedClasses;
    String key = new TokenService(server).keyJson("benchmark");
    Files.writeString(folder.resolve("key"), key.replace(server.rootUrl(), front.rootUrl()), UTF_8);
    server.acceptTokens(token -> true);
  }

  Run run(Program program, Dataset dataset) throws IOException, InterruptedException {
    Path archive = folder.resolve(program + ".jsa");
    if (sharedClasses && Files.notExists(archive)) {
      run(program, dataset, "-XX:ArchiveClassesAtExit=" + archive);
    }
    return run(
        program, dataset, sharedClasses ? "-XX:SharedArchiveFile=" + archive : "-Xshare:auto");
  }

  private Run run(Program program, Dataset dataset, String sharing)
      throws IOException, InterruptedException {
    StorageService storage =
        new StorageService()
            .addBucket("landing")
            .discardAbove(program.decodes() ? Long.MAX_VALUE : 1 << 20)
            .behindTls()
            .attachTo(server);
    Path catalog = Files.createTempDirectory(folder, "catalog");
    Files.write(
        folder.resolve("cards"), program.cards(dataset, catalogue(dataset, catalog)), UTF_8);
    Files.write(
        folder.resolve("defaults"),
        List.of("ENDPOINT=" + front.rootUrl(), "TRUST=front.der"),
        UTF_8);
    List<String> command = new ArrayList<>(List.of("env", "--chdir=" + folder));
    command.addAll(variables(dataset, catalog));
    command.add("ZFERRY_GZIP=" + (program == Program.DECODE_PLAIN ? "NO" : ""));
    Collections.addAll(
        command, Path.of(System.getProperty("java.home"), "bin", "java").toString(), sharing);
    command.addAll(program.java(jars));
    if (program == Program.BARE) {
      Collections.addAll(command, front.rootUrl(), "front.der");
      dataset.files().forEach(file -> command.add(file.toString()));
    }
    Path log = folder.resolve("spool");
    Timing timing;
    try {
      timing = Timing.reading(folder.resolve("cards"), command, log);
    } catch (IOException failed) {
      throw new IOException(program + " failed:\n" + Files.readString(log, UTF_8), failed);
    }
    return new Run(timing, new Arrival(storage, dataset).check(program, catalog));
  }

  /** Gives the names of the dataset, or of the library's members. */
  private static List<String> catalogue(Dataset dataset, Path catalog) throws IOException {
    if (dataset.files().size() == 1) {
      Files.createSymbolicLink(catalog.resolve(DSN), dataset.data());
      return List.of(DSN);
    }
    Path library = Files.createDirectory(catalog.resolve(DSN));
    List<String> names = new ArrayList<>();
    for (Path file : dataset.files()) {
      String member = String.format(Locale.ROOT, "M%05d", names.size());
      Files.createSymbolicLink(library.resolve(member), file);
      names.add(DSN + "(" + member + ")");
    }
    return names;
  }

  private List<String> variables(Dataset dataset, Path catalog) {
    List<String> variables =
        new ArrayList<>(
            List.of(
                "INFILE="
                    + dataset.files().stream()
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)),
                "CATALOG=" + catalog,
                "COPYBOOK=" + dataset.copybook(),
                "KEYFILE=key",
                "MASK_KEY=" + "0123456789ABCDEF".repeat(4),
                "DEFAULTS=defaults",
                "SYSIN=cards",
                "ZFERRY_ENDPOINT=" + front.rootUrl(),
                "ZFERRY_TRUST=front.der"));
    for (String name : List.of("INFILE", DSN.replace('.', '_'))) {
      variables.add(name + "_RECFM=" + (dataset.workload().isVariable() ? "VB" : "FB"));
      variables.add(name + "_LRECL=" + dataset.workload().lrecl());
    }
    return variables;
  }

  @Override
  public void close() throws IOException {
    front.close();
    server.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}

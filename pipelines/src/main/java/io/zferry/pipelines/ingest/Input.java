package io.zferry.pipelines.ingest;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.Dataset;
import io.zferry.read.InputFiles;
import io.zferry.read.Part;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.RawDataset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Datasets with all that is needed to decode them. */
public record Input(Copybook copybook, ReadOptions options, List<Dataset> datasets) {
  // These told the uploader how to read the copybook, which the manifest holds as text.
  private static final Set<String> OF_THE_HOST =
      Set.of(
          ReadOption.COPYBOOK_ENCODING.name(), ReadOption.COPY_PATH.name(), ReadOption.DDL.name());

  /**
   * Reads what a user names: data files and a copybook, or one manifest. A copybook, and each
   * option that is given, takes the place of the manifest's.
   */
  public static Input of(List<String> names, @Nullable String copybook, ReadOptions given)
      throws IOException {
    if (names.stream().noneMatch(Input::isManifest)) {
      if (copybook == null) {
        throw ZferryException.setup("data files need a copybook. Only a manifest has its own.");
      }
      return new Input(InputFiles.copybook(copybook, given), given, InputFiles.datasets(names));
    }
    String path = onlyManifest(names);
    Input shipped = of(path, StoredFiles.required(Manifest.class, path));
    Set<String> replaced = new HashSet<>(OF_THE_HOST);
    given.settings().forEach(setting -> replaced.add(setting.name()));
    ReadOptions options =
        new ReadOptions(
                shipped.options.settings().stream()
                    .filter(setting -> !replaced.contains(setting.name()))
                    .toList())
            .and(given);
    return new Input(
        copybook == null ? shipped.copybook : InputFiles.copybook(copybook, options),
        options,
        shipped.datasets);
  }

  /** The dataset that the manifest at this path describes. */
  public static Input of(String path, Manifest manifest) {
    List<Part> parts = new ArrayList<>();
    for (RawDataset.Part part : manifest.dataset().parts()) {
      if (!part.crc32c().matches("\\p{XDigit}{8}") || part.bytes() < 0) {
        throw ZferryException.setup(
            path + " is not a usable manifest: " + part.name() + " has no valid size or checksum.");
      }
      parts.add(
          new Part(
              part.beside(path),
              part.bytes(),
              part.gzip(),
              HexFormat.fromHexDigits(part.crc32c())));
    }
    Dataset dataset = new Dataset(manifest.dataset().name(), parts, manifest.dataset().records());
    ReadOptions options =
        manifest.runId().isEmpty()
            ? manifest.options()
            : manifest.options().with(ReadOption.RUN_ID, manifest.runId());
    return new Input(manifest.copybook(), options, List.of(dataset));
  }

  /** The files that a run reads. */
  List<String> files() {
    return Stream.concat(
            Stream.of(copybook.name()),
            datasets.stream().flatMap(dataset -> dataset.parts().stream()).map(Part::path))
        .toList();
  }

  /** The name of the dataset that a manifest describes. */
  public static String datasetOf(List<String> manifest) throws IOException {
    return StoredFiles.required(Manifest.class, onlyManifest(manifest)).dataset().name();
  }

  public static boolean isManifest(String name) {
    return name.endsWith(Manifest.SUFFIX);
  }

  private static String onlyManifest(List<String> names) throws IOException {
    List<FileEntry> found = FileStores.match(names.get(0));
    if (names.size() > 1 || found.size() > 1) {
      throw ZferryException.setup(
          "name one manifest and nothing else. A step that was resubmitted leaves several for the same rows.");
    }
    return found.isEmpty() ? names.get(0) : found.get(0).path();
  }
}

package io.zferry.benchmarks.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.inspect.Inspection;
import io.zferry.inspect.Suggestion;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionRatesTest {
  @Test
  void aDrawnDatasetLoadsWithWhatIsSuggestedAndNothingStatedIsWrong(@TempDir Path folder)
      throws IOException {
    for (long seed = 1; seed <= 12; seed++) {
      DrawnDataset drawn = new DrawnDataset(seed);
      Path copybook = Files.writeString(folder.resolve("own.cpy"), drawn.copybook());
      Inspection found =
          InspectionRates.inspect(
              Files.write(folder.resolve("data"), drawn.bytes()),
              copybook.toString(),
              ReadOptions.DEFAULTS);
      assertThat(found.loads()).as("seed %d: %s", seed, found.notes()).isTrue();
      assertThat(found.suggestions().stream().filter(Suggestion::sure).map(InspectionRates::claim))
          .isNotEmpty()
          .isSubsetOf(drawn.truths());
    }
  }
}

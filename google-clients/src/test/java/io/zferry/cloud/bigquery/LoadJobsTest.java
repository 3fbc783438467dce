package io.zferry.cloud.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadJobsTest {
  @ParameterizedTest
  @CsvSource({
    "1, 0, 1, 1",
    "10001, 0, 2, 10000",
    "50000, 500, 7, 8000",
    "333, 75000, 7, 53",
    "2, 5000000, 2, 1"
  })
  void aJobHasAtMostTenThousandFilesAndFourTerabytes(
      int count, long megabytes, int jobs, int most) {
    List<String> files = IntStream.range(0, count).mapToObj(i -> "gs://b/" + i).toList();
    Map<String, Long> sizes =
        files.stream().collect(Collectors.toMap(file -> file, file -> megabytes * 1_000_000));

    List<List<String>> shares = LoadJobs.share(files, sizes);

    assertThat(shares).hasSize(jobs).allMatch(share -> share.size() <= most);
    assertThat(shares.stream().flatMap(List::stream).toList()).isEqualTo(files);
  }
}

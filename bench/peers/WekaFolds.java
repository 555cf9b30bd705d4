import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;

/**
 * Cross-validates Weka's classifiers at their defaults. A request is three lines: their class names, each row's fold, and
 * an ARFF with tabs for line breaks. The answer is a line of JSON for each classifier.
 */
public class WekaFolds {
  public static void main(String[] arguments) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String names; (names = input.readLine()) != null; ) {
      int[] folds = Arrays.stream(input.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
      Instances table = new Instances(new StringReader(input.readLine().replace('\t', '\n')));
      table.setClassIndex(table.numAttributes() - 1);
      for (String name : names.split(" ")) System.out.println(crossValidate(name, table, folds));
    }
  }

  /** The time is this thread's CPU time of building and classifying, so Weka is not charged for the JVM's compiler. */
  static String crossValidate(String name, Instances table, int[] folds) throws Exception {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    int[] predicted = new int[folds.length];
    long nanoseconds = 0;
    for (int fold : Arrays.stream(folds).distinct().sorted().toArray()) {
      Instances train = new Instances(table, folds.length);
      for (int row = 0; row < folds.length; row++) if (folds[row] != fold) train.add(table.instance(row));
      Classifier classifier = Classifier.forName(name, null);
      long start = clock.getCurrentThreadCpuTime();
      classifier.buildClassifier(train);
      for (int row = 0; row < folds.length; row++)
        if (folds[row] == fold) predicted[row] = (int) classifier.classifyInstance(table.instance(row));
      nanoseconds += clock.getCurrentThreadCpuTime() - start;
    }
    return "{\"seconds\":" + nanoseconds / 1e9 + ",\"predicted\":" + Arrays.toString(predicted) + "}";
  }
}

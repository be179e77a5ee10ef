/** A kernel for docs/c-api.md to translate. */
class Twice extends com.aparapi.Kernel {
    int[] numbers;

    @Override
    public void run() {
        numbers[getGlobalId()] *= 2;
    }
}

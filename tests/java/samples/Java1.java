import com.aparapi.Kernel;

/** What compilers for old targets do their own way: subroutines, accessors and StringBuffer. */
public class Java1 extends Kernel {
    private final long[] results;
    private final short[] weights = {3, -7, 11};

    private static final class Account {
        private long balance;

        private Account() {
        }
    }

    private final class Scale {
        int apply(int n) {
            return n * weights[n % weights.length];
        }
    }

    public Java1(long[] results) {
        this.results = results;
    }

    private static int settle(Account account, int n) {
        for (int i = 0; i < 5; i++) {
            try {
                try {
                    if ((n + i) % 4 == 0) {
                        continue;
                    }
                    if (n % 7 == i) {
                        return i;
                    }
                    if (n % 11 == i) {
                        throw new IllegalStateException("round " + i);
                    }
                    account.balance += 60 / (n % 5 - i);
                } finally {
                    account.balance *= 3;
                    if (n == 9) {
                        break;
                    }
                }
            } catch (ArithmeticException e) {
                account.balance -= 1000;
            } finally {
                try {
                    account.balance += 7 % (n & 3);
                } catch (ArithmeticException e) {
                    account.balance++;
                }
            }
        }
        return -1;
    }

    public long compute(int n) {
        Account account = new Account();
        int outcome;
        try {
            outcome = settle(account, n);
        } catch (IllegalStateException e) {
            outcome = 9;
        }
        switch (outcome) {
            case -1:
                return account.balance + new Scale().apply(n);
            case 9:
                return ~account.balance;
            default:
                return account.balance << outcome;
        }
    }

    public void run() {
        results[getGlobalId()] = compute(getGlobalId());
    }
}

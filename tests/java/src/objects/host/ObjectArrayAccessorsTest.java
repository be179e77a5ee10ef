package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The elements of an object array are read and written through getters and setters. */
class ObjectArrayAccessorsTest {
    static final class Account {
        private long balance;
        private boolean overdrawn;

        public long getBalance() {
            return balance;
        }
        public void setBalance(long balance) {
            this.balance = balance;
        }
        public boolean isOverdrawn() {
            return overdrawn;
        }
        public void setOverdrawn(boolean overdrawn) {
            this.overdrawn = overdrawn;
        }
    }

    @Test
    void objectArrayAccessors() {
        Account[] accounts = new Account[16];
        for (int i = 0; i < 16; i++) {
            accounts[i] = new Account();
            accounts[i].setBalance(10 * i);
        }
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                accounts[i].setBalance(accounts[i].getBalance() - 55);
                if (accounts[i].getBalance() < 0) {
                    accounts[i].setOverdrawn(true);
                }
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(10L * i - 55, accounts[i].getBalance(), "balance " + i);
            assertExact(i < 6, accounts[i].isOverdrawn(), "overdrawn " + i);
        }
    }
}

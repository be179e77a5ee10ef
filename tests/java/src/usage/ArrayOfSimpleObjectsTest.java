package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Fields of the objects in an array are read and written back, execution after execution. */
class ArrayOfSimpleObjectsTest {
    static final class Account {
        int balance, deposit;

        public int getBalance() {
            return balance;
        }
        public void setBalance(int balance) {
            this.balance = balance;
        }
        public int getDeposit() {
            return deposit;
        }
    }

    @Test
    void arrayOfSimpleObjects() {
        Account[] accounts = new Account[24];
        for (int i = 0; i < 24; i++) {
            accounts[i] = new Account();
            accounts[i].deposit = i;
        }
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                accounts[i].setBalance(accounts[i].getBalance() + accounts[i].getDeposit());
            }
        };
        kernel.execute(24);
        for (Account account : accounts) {
            account.deposit = 1000;
        }
        kernel.execute(24);
        assertOnDevice(kernel);
        for (int i = 0; i < 24; i++) {
            assertExact(i + 1000, accounts[i].balance, "balance " + i);
        }
    }
}

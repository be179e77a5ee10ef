// Which number below a limit takes longest to reach 1, if even numbers are halved and odd ones
// tripled and raised by one?
//
// usage: scripts/demo Collatz [LIMIT]

import com.aparapi.Kernel
import java.util.Arrays

data class Journey(val at: Long, val steps: Int = 0) {
    fun next() = Journey(if (at % 2 == 0L) at / 2 else 3 * at + 1, steps + 1)
}

tailrec fun finish(journey: Journey): Int =
    if (journey.at == 1L) journey.steps else finish(journey.next())

fun main(arguments: Array<String>) {
    val limit = Race.size(arguments, 0, 1_000_000)
    val steps = IntArray(limit)
    val kernel = object : Kernel() {
        override fun run() {
            steps[globalId] = finish(Journey(globalId + 1L))
        }
    }

    val expected = IntArray(limit)
    Race(kernel) { kernel.execute(limit) }
        .against("all cores") { Arrays.parallelSetAll(expected) { finish(Journey(it + 1L)) } }
        .check(steps contentEquals expected)
    val longest = steps.indices.maxByOrNull { steps[it] }!!
    println("${longest + 1} takes ${steps[longest]} steps")
}

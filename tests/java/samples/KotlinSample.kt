// Kotlin's null checks, ranges, data and value classes, lambdas and inline functions.
import com.aparapi.Kernel

data class Vector(val x: Int, val y: Int) {
    operator fun plus(other: Vector) = Vector(x + other.x, y + other.y)
}

sealed interface Move
data class Step(val by: Vector) : Move
object Rest : Move

enum class Gear(val factor: Int) { LOW(1), HIGH(4) }

@JvmInline
value class Metres(val value: Int)

fun twice(start: Int, step: (Int) -> Int = { it + 1 }) = step(step(start))

class KotlinSample(private val results: LongArray) : Kernel() {
    private val weights = intArrayOf(3, -7, 11, 2)
    private val missing: IntArray? = null
    private lateinit var table: Array<IntArray>

    init {
        table = Array(3) { row -> IntArray(row + 1) { it * row } }
    }

    private fun ranges(n: Int): Long {
        var sum = 0L
        for (i in 0 until n) sum += i
        for (i in n downTo 1 step 3) sum = sum * 3 + i
        for (i in 1..n step 2) sum = sum xor (i.toLong() shl 7)
        for (i in weights.indices) sum += weights[i] * i
        for ((i, weight) in weights.withIndex()) sum -= weight * (i + n)
        for (row in table) row.forEach { sum += it }
        repeat(n % 4) { sum += it }
        return if (n in 10..20) -sum else sum
    }

    private fun find(n: Int): Vector? = if (n % 3 == 0) null else Vector(n, 1)

    private fun objects(n: Int): Int {
        val move: Move = find(n)?.let { Step(it + Vector(1, 2)) } ?: Rest
        val (x, y) = when (move) {
            is Step -> move.by.copy(y = 9)
            Rest -> Vector(0, 0)
        }
        val gear = if (Vector(x, y) == Vector(5, 9)) Gear.HIGH else Gear.LOW
        val bonus = when (gear) {
            Gear.LOW -> Metres(missing?.size ?: 6)
            Gear.HIGH -> Metres(gear.factor)
        }
        return x + y + bonus.value
    }

    private fun checked(n: Int): Int =
        try {
            require(n % 7 != 0) { "a multiple of seven: $n" }
            find(n)!!.x
        } catch (e: NullPointerException) {
            -1
        } catch (e: IllegalArgumentException) {
            -2
        }

    fun compute(n: Int): Long {
        var calls = 0
        val stepped = twice(n) { calls++; it * 3 } + twice(n)
        val squares = IntArray(4) { it * n }
        return ranges(n) + 31 * objects(n) + 1000 * checked(n) + stepped + calls +
            squares.sumOf { it * it } + maxOf(n, 9) + n.coerceIn(5, 50) + (n.toUInt() / 3u).toInt()
    }

    override fun run() {
        results[globalId] = compute(globalId)
    }
}

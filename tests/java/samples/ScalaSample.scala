// Scala's range loops, captured variables, case classes, matches, traits and objects.
import com.aparapi.Kernel
import scala.annotation.tailrec

case class Vector2(x: Int, y: Int):
  def +(other: Vector2): Vector2 = Vector2(x + other.x, y + other.y)

sealed trait Move:
  def cost: Int = 1
case class Step(by: Vector2) extends Move:
  override def cost: Int = by.x
case object Rest extends Move

object Numbers:
  val Offset = 17

  @tailrec
  def gcd(a: Int, b: Int): Int = if b == 0 then a else gcd(b, a % b)

  def twice(start: Int)(step: Int => Int): Int = step(step(start))

class ScalaSample(results: Array[Long]) extends Kernel:
  private val weights = Array(3, -7, 11, 2)

  private def ranges(n: Int): Long =
    var sum = 0L
    for i <- 0 until n do sum += i
    for i <- n to 1 by -3 do sum = sum * 3 + i
    for i <- 1 to 3; j <- 0 until i do sum ^= (i * j + n).toLong << 7
    for i <- weights.indices do sum += weights(i) * i
    for weight <- weights do sum -= weight * n
    var k = 0
    while k < weights.length do
      sum += weights(k)
      k += 1
    sum

  private def objects(n: Int): Int =
    val move: Move = if n % 3 == 0 then Rest else Step(Vector2(n, 1) + Vector2(1, 2))
    val moved = move match
      case Step(Vector2(x, y)) if x > 20 => x * y
      case Step(by) => if by == Vector2(5, 3) then 99 else by.copy(y = 9).y
      case Rest => 0
    moved + move.cost

  private def checked(n: Int): Int =
    try 60 / (n % 4)
    catch case _: ArithmeticException => -1

  def compute(n: Int): Long =
    ranges(n) + 31 * objects(n) + 1000 * checked(n) + Numbers.gcd(n, 36) +
      Numbers.twice(n)(_ * 3 + Numbers.Offset) + math.max(n, 9)

  override def run(): Unit = results(getGlobalId()) = compute(getGlobalId())

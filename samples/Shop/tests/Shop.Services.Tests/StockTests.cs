using Shop.Domain;

namespace Shop.Services.Tests;

public class StockTests
{
    private static readonly Product Tea = new("tea", 5, 250);

    [Test]
    public void FindsWhatItReceived() => Assert.That(new Stock().Receive(Tea, 1).Find("tea")?.Price, Is.EqualTo(5));

    [Test]
    public void FindsNothingElse() => Assert.That(new Stock().Receive(Tea, 1).Find("coffee"), Is.Null);

    [TestCase(5, ExpectedResult = true)]
    [TestCase(6, ExpectedResult = false)]
    public bool AddsUpDeliveries(int wanted) => new Stock().Receive(Tea, 2).Receive(Tea, 3).Covers(new Basket().Add(Tea, wanted));
}

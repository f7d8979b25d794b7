namespace Shop.Domain.Tests;

internal static class Products
{
    public static Product Tea => new("tea", 5, 250);

    public static Product Kettle => new("kettle", 30, 2500);
}
